// What every live output and widget needs.

const escapeText = (text) => String(text).replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

function element(tag, className, parent, text) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (text !== undefined) made.textContent = text;
  parent.append(made);
  return made;
}

function button(parent, label, action) {
  const made = element("button", "", parent, label);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

// Screen readers say whatever is put in this.
function announcer(tag, className, parent) {
  const made = element(tag, className, parent);
  made.setAttribute("role", "status");
  return made;
}

// Unlike innerHTML, this runs the scripts of a stepper or flipbook.
const fill = (place, html) => place.replaceChildren(document.createRange().createContextualFragment(html));

// A script may be further out than its container: VS Code runs a copy of it there.
function ownContainer(css) {
  const parent = document.currentScript.parentElement;
  const root = parent.matches(".oandx-live") ? parent : parent.querySelector(".oandx-live:not(:has(> style))");
  root.replaceChildren();
  element("style", "", root, css);
  return root;
}

const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

// Shortcuts such as Ctrl+S reach the notebook. A typed character does not: "x" on a board
// would cut the cell, and "1" in a question would make it a heading.
function guardKeys(box) {
  box.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const cell = box.closest(".jp-Cell");
    const presenting = box.closest(".ox-presenting");
    if (cell && key === "Enter" && (event.shiftKey || hasModifier(event))) {
      // The notebook runs a cell only if the cell itself has the focus.
      event.preventDefault();
      event.stopPropagation();
      if (presenting) return;
      cell.focus({ preventScroll: true });
      cell.dispatchEvent(new KeyboardEvent("keydown", event));
    } else if (key === "Escape") cell?.focus({ preventScroll: true });
    else if (hasModifier(event) || key === "Tab") return;
    else if (key.length === 1 || key === "Enter" || presenting || target.matches("input, select, .ox-tree")) event.stopPropagation();
  });
}

// A box that can have the focus, and so the keys.
function keyBox(parent, className, label) {
  const box = element("div", className, parent);
  box.tabIndex = 0;
  box.setAttribute("role", "group");
  box.setAttribute("aria-label", label);
  guardKeys(box);
  return box;
}
