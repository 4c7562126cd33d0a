// How the widgets get on with the notebook around them.

const NO_KERNEL = "The kernel has restarted or stopped. To continue, run the notebook again as far as this cell.";
const BUSY_AFTER = 1000; // ms

// Calls `react` with "busy", "ready" or "gone" as the kernel changes, and gives the function to
// send it messages with. A busy kernel would queue them and obey them all much later, so each
// is held here until a ping has been answered, and is dropped if the kernel proves to be busy.
function watchKernel(model, react) {
  const kernel = model.widget_manager?.kernel; // Only JupyterLab and its relatives have this.
  let [state, timer, held] = ["ready", null, []];
  const become = (next) => {
    clearTimeout(timer);
    [timer, held] = [null, []];
    if (state !== next && state !== "gone") react((state = next));
  };
  const wait = () => (timer ??= setTimeout(() => (kernel?.status === "idle" ? (timer = null) : become("busy")), BUSY_AFTER));
  const onStatus = () => {
    if (kernel.status === "dead" || kernel.status.endsWith("restarting")) become("gone");
    else if (kernel.status === "busy") wait();
    else if (kernel.status === "idle" && !held.length) become("ready");
  };
  if (kernel?.statusChanged) {
    kernel.statusChanged.connect(onStatus);
    kernel.disposed.connect(() => become("gone"));
    if (kernel.status === "busy") wait();
  }
  model.on("comm_live_update", () => become("gone"));
  model.on("msg:custom", () => {
    for (const message of held) model.send(message);
    become("ready");
  });
  return (message) => {
    if (state !== "ready") return;
    held.push(message);
    wait();
    try {
      model.send({ do: "ping" });
    } catch {
      become("gone");
    }
  };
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
