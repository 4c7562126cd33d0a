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

// A box that keeps the keys from the notebook while it has the focus.
function keyBox(parent, className, label) {
  const box = element("div", className, parent);
  box.tabIndex = 0;
  box.setAttribute("role", "group");
  box.setAttribute("aria-label", label);
  box.dataset.lmSuppressShortcuts = "true";
  // Shift+Enter still belongs to the notebook.
  box.addEventListener("keydown", (event) => {
    const cell = box.closest(".jp-Cell");
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey) || !cell) return;
    event.preventDefault();
    event.stopPropagation();
    if (box.closest(".ox-presenting")) return;
    cell.focus({ preventScroll: true });
    cell.dispatchEvent(new KeyboardEvent("keydown", event));
  });
  return box;
}
