// What every live output needs.

const escapeText = (text) => String(text).replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

function element(tag, className, parent, text) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (text !== undefined) made.textContent = text;
  parent.append(made);
  return made;
}

// A script may be further out than its container: VS Code runs a copy of it there.
function ownContainer() {
  const parent = document.currentScript.parentElement;
  return parent.matches(".oandx-live") ? parent : parent.querySelector(".oandx-live:not(:has(.ox-frame))");
}

// A packed picture is its width, its height, and the numbers of its fragments.
const unpack = (picture, text) => picture.slice(2).map((n) => text[n]).join("");

function pictureSvg(picture, data, label) {
  return `<svg viewBox="0 0 ${picture[0]} ${picture[1]}" role="img" aria-label="${escapeText(label)}"
    stroke-linecap="round" stroke-linejoin="round">${unpack(picture, data.text)}</svg>`;
}

// Shift+Enter belongs to the notebook, even while the keys are ours.
function passOnRunKeys(box) {
  box.addEventListener("keydown", (event) => {
    const cell = box.closest(".jp-Cell");
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey) || !cell) return;
    event.preventDefault();
    event.stopPropagation();
    if (document.fullscreenElement || box.closest(".ox-presenting")) return;
    cell.focus({ preventScroll: true });
    cell.dispatchEvent(new KeyboardEvent("keydown", event));
  });
}
