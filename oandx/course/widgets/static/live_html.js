// HTML whose scripts run. In a panel, also the keys that lead from the controls to it.

function render({ model, el }) {
  el.classList.add("ox-fill");
  const message = element("p", "ox-message", el);
  const result = element("div", "ox-fill ox-html jp-RenderedHTMLCommon", el);
  const frame = () => result.querySelector(".ox-frame");
  let gone = false;
  // While the kernel works on a typed position, a clicker's presses wait for it here.
  let waiting = null;

  const say = () => {
    message.textContent = gone ? NO_KERNEL : model.get("message");
    message.hidden = !message.textContent;
    message.setAttribute("role", "alert");
  };
  const show = () => {
    const hadFocus = result.contains(document.activeElement);
    fill(result, model.get("html"));
    if (hadFocus) frame()?.focus({ preventScroll: true });
  };
  model.on("change:message", say);
  model.on("change:html", show);
  result.addEventListener("oandx-reset", show);
  say();
  show();

  whenInside(el, ".ox-panel", (panel) => {
    const box = () => panel.querySelector(".ox-typed textarea");
    let edited = false;
    const fitBox = () => box() && (box().rows = Math.min(8, box().value.split("\n").length));
    panel.addEventListener("input", fitBox);
    result.addEventListener("oandx-reset", () => gone || model.send({ do: "reset" }));
    model.on("change:answers", fitBox);
    watchKernel(model, (state) => {
      if (state !== "gone") return;
      [gone, waiting] = [true, null];
      panel.classList.add("ox-gone");
      say();
    });
    panel.addEventListener("input", ({ target }) => (edited ||= target === box()));
    panel.addEventListener("click", ({ target }) => {
      if (!target.closest(".ox-show")) return;
      [edited, waiting] = [false, gone ? null : []];
      show();
      frame()?.focus({ preventScroll: true });
    });
    model.on("change:answers", () => {
      const keys = waiting;
      waiting = null;
      if (!keys || !panel.contains(document.activeElement)) return;
      if (model.get("message")) box().focus({ preventScroll: true });
      else for (const key of keys) pressKey(frame(), key);
    });
    const onKey = (event) => {
      const { key, target } = event;
      const paging = key === "PageDown" || key === "PageUp";
      const saves = key === "s" && (event.ctrlKey || event.metaKey);
      // The text box of ipywidgets keeps every key from the notebook.
      if (target === box() && saves) panel.dispatchEvent(new KeyboardEvent("keydown", event));
      else if (event.shiftKey || hasModifier(event) || event.isComposing) return;
      else if (target === box() && (key === "Enter" || (paging && edited))) {
        target.blur();
        panel.querySelector(".ox-show").click();
      } else if (paging && waiting) waiting.push(key);
      else if (paging && frame() && !result.contains(target)) {
        frame().focus({ preventScroll: true });
        pressKey(frame(), key);
      } else return;
      event.preventDefault();
      event.stopPropagation();
    };
    panel.addEventListener("keydown", onKey, true);
    guardKeys(panel);
  });
}

export default { render };
