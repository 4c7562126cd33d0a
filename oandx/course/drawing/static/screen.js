// What an output that shows pictures needs: its keys, its size, and the whole screen.

// A packed picture is its width, its height, and the numbers of its fragments.
const unpack = (picture, data) => picture.slice(2).map((n) => data.text[n]).join("");

const svgOf = ([width, height], label, body) => `<svg viewBox="0 0 ${width} ${height}" role="img"
  aria-label="${escapeText(label)}" stroke-linecap="round" stroke-linejoin="round">${body}</svg>`;

// `actionFor(key, target)` says what a key does, if anything. Letters come in lower case.
function takeKeys(box, actionFor) {
  box.addEventListener("keydown", (event) => {
    if (hasModifier(event) || (event.key === "Enter" && event.shiftKey)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const presses = event.target.matches("button") && [" ", "Enter"].includes(key);
    const act = !presses && actionFor(key, event.target);
    if (!act) return;
    event.stopPropagation();
    event.preventDefault();
    act();
  });
}

// In a talk, a clicker that runs off either end of a screen turns to the next.
const turnScreen = (box, by) => box.dispatchEvent(new CustomEvent("oandx-turn", { bubbles: true, detail: by }));

const isLarge = (box) => box.classList.contains("ox-large");

function whenResized(box, redraw) {
  const refit = () => {
    box.classList.toggle("ox-large", Boolean(box.closest(".ox-presenting")));
    redraw?.();
  };
  // Redrawing inside the observer's own callback would set it off again.
  const observer = new ResizeObserver(() => requestAnimationFrame(refit));
  observer.observe(box);
  return observer;
}

// Fills the screen, or the window where that is refused, until Esc or the function returned.
async function takeScreen(el, left) {
  const listening = new AbortController();
  const leave = () => {
    listening.abort();
    if (document.fullscreenElement === el) document.exitFullscreen();
    el.popover = null;
    el.classList.remove("ox-presenting");
    left();
  };
  el.classList.add("ox-presenting");
  try {
    await el.requestFullscreen();
  } catch {
    // Only the top layer escapes the notebook's own clipping.
    el.popover = "manual";
    el.showPopover();
  }
  const options = { capture: true, signal: listening.signal };
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave(), options);
  window.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    leave();
  }, options);
  return leave;
}

// An action that enters and leaves full screen. In a talk, the talk has the screen already.
function fullScreenSwitch(box) {
  let leave = null;
  return async () => {
    if (leave) leave();
    else if (!box.closest(".ox-presenting")) leave = await takeScreen(box, () => (leave = null));
    box.focus({ preventScroll: true });
  };
}
