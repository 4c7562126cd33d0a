// How the widgets get on with the notebook around them.

const NO_KERNEL = "The kernel has restarted or stopped, so this cell needs running again: Run → Run All Cells.";

// A restart is announced. A crash or a shutdown shows only when a message cannot be sent,
// so this gives the function to send them with.
function whenKernelGoes(model, box, react) {
  model.on("comm_live_update", react);
  const send = (message) => {
    try {
      model.send(message);
    } catch {
      react();
    }
  };
  for (const name of ["pointerenter", "pointerdown", "focusin"]) box.addEventListener(name, () => send({ do: "ping" }));
  return send;
}

// A widget is drawn before it is put in its box.
function whenInside(el, selector, react) {
  const observer = new ResizeObserver(() => {
    if (!el.closest(selector)) return;
    observer.disconnect();
    react(el.closest(selector));
  });
  observer.observe(el);
}

const pressKey = (target, key) => target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
