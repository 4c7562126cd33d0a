// A bar on each notebook says when Python is loading, has failed, will not stop or has
// forgotten the cells, and offers the one thing to do about it.

const SECONDS_TO_LOAD = 60;
const SECONDS_TO_STOP = 3;
const RELOAD = ["Reload", () => location.reload()];

const codeOf = (cell) => cell.model.sharedModel.getSource();
const unfinishedKey = (code) => `oandx unfinished ${site.pathname} ${code}`;
const isUnfinished = (cell) => unfinishedKey(codeOf(cell)) in localStorage;

class KernelHelp {
  constructor(panel) {
    this.panel = panel;
    this.bar = Object.assign(document.createElement("div"), { className: "oandx-bar", role: "status" });
    panel.node.append(this.bar);
    const session = panel.sessionContext;
    session.kernelChanged.connect((_, { newValue }) => this.follow(newValue));
    session.statusChanged.connect((_, status) => this.onStatus(status));
    addEventListener("unhandledrejection", ({ reason }) => {
      // JupyterLite reports a failed start in no other way.
      if (this.loading && typeof reason === "string" && !reason.endsWith("disposed")) this.onFailure();
    });
    this.onStart();
    if (session.session?.kernel) this.follow(session.session.kernel);
  }

  say(words = "", [label, action] = []) {
    clearTimeout(this.timer);
    this.bar.textContent = words;
    if (!label) return;
    const button = { textContent: label, onclick: action, className: "jp-mod-styled jp-mod-accept" };
    this.bar.append(Object.assign(document.createElement("button"), button));
  }

  sayAfter(seconds, ...message) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.say(...message), seconds * 1000);
  }

  follow(kernel) {
    this.kernel = kernel;
    if (!kernel) return this.say();
    this.onStart();
    this.onStatus(kernel.status);
    kernel.anyMessage.connect((_, { msg }) => this.onMessage(msg));
    // The other half of this is lite/stopping.py.
    const newAddress = () => URL.createObjectURL(new Blob());
    const [send, interrupt] = [kernel.sendShellMessage.bind(kernel), kernel.interrupt.bind(kernel)];
    let oandxStop = newAddress();
    kernel.sendShellMessage = (msg, ...rest) => send({ ...msg, metadata: { ...msg.metadata, oandxStop } }, ...rest);
    kernel.interrupt = () => {
      URL.revokeObjectURL(oandxStop);
      oandxStop = newAddress();
      this.onStop();
      return interrupt();
    };
  }

  onStart() {
    Object.assign(this, { loading: true, failed: false, stopping: false, carryingOn: false });
    this.running = null;
    this.ran = new Set();
    this.say("Python is loading. A cell that you run now will wait for it.");
    const late = "Python has not loaded yet, and its download may have failed. Check your connection, and wait or reload.";
    this.sayAfter(SECONDS_TO_LOAD, late, RELOAD);
  }

  onStatus(status) {
    if (status === "restarting") this.onStart();
    if (status !== "idle") return;
    if (this.stopping) this.say();
    this.stopping = false;
    if (!this.loading) return;
    this.loading = false;
    this.offerToCarryOn();
    const question = { code: "_oandx_loaded", cursor_pos: 1, detail_level: 0 };
    this.kernel.requestInspect(question).then(({ content }) => content.found || this.onFailure(), console.debug);
  }

  onFailure() {
    this.failed = true;
    this.say("Python could not be downloaded. Check your connection, and then reload. Your work is kept.", RELOAD);
  }

  onStop() {
    this.carryingOn = false;
    if (this.kernel.status !== "busy") return;
    this.stopping = true;
    const enter = new KeyboardEvent("keydown", { key: "Enter", keyCode: 13 }); // for a waiting input()
    [...this.panel.node.querySelectorAll(".jp-Stdin-input")].at(-1)?.dispatchEvent(enter);
    const restart = ["Restart Python", () => this.panel.sessionContext.restartKernel()];
    this.sayAfter(SECONDS_TO_STOP, "Python has not stopped. A restart ends it, and keeps all that you typed.", restart);
  }

  // Code is noted as unfinished while it runs, since a frozen page can note nothing.
  // It stays so if it was stopped, or if it waited for the student to type.
  onMessage({ header, content }) {
    if (header.msg_type === "execute_input") {
      this.running = { code: content.code, asked: false };
      localStorage.setItem(unfinishedKey(content.code), "");
    }
    if (!this.running) return;
    if (header.msg_type === "input_request") this.running.asked = true;
    if (header.msg_type !== "execute_reply") return;
    const { code, asked } = this.running;
    const raised = (name) => content.ename?.includes(name);
    this.running = null;
    if (!asked && !raised("KeyboardInterrupt")) localStorage.removeItem(unfinishedKey(code));
    if (!raised("NameError")) this.ran.add(code);
    if (this.carryingOn || this.failed) return;
    if (raised("NameError")) this.offerToCarryOn(code);
    else this.say();
  }

  // The cells that this Python has not run, as far as the student has got.
  cellsBehind(failedCode) {
    const cells = this.panel.content.widgets.filter((cell) => cell.model.type === "code" && codeOf(cell).trim());
    const last = cells.findLastIndex((cell) => cell.model.executionCount || codeOf(cell) === failedCode);
    return cells.slice(0, last + 1).filter((cell) => !this.ran.has(codeOf(cell)));
  }

  offerToCarryOn(failedCode) {
    const cells = this.cellsBehind(failedCode);
    if (cells.every((cell) => codeOf(cell) === failedCode || isUnfinished(cell))) return this.say();
    const words = "Python has not run the earlier cells since it started, so it does not know their names.";
    this.say(words, ["Run them and continue", () => this.carryOn(cells)]);
  }

  async carryOn(cells) {
    const notebook = this.panel.content;
    let skipped = 0;
    this.carryingOn = true;
    this.say("Running the earlier cells ...");
    shell.activateById(this.panel.id);
    for (const cell of cells) {
      if (!this.carryingOn) return;
      if (cell.isDisposed) continue;
      if (isUnfinished(cell)) {
        skipped += 1;
        continue;
      }
      // One at a time, so that an error in one does not cancel the rest.
      notebook.deselectAll();
      notebook.activeCellIndex = notebook.widgets.indexOf(cell);
      await commands.execute("notebook:run-cell").catch(console.debug);
    }
    this.carryingOn = false;
    const some = skipped === 1 ? "one cell" : `${skipped} cells`;
    this.say(skipped ? `Ready. This skipped ${some} that did not finish last time, or that asked you to type.` : "");
    notebook.scrollToItem(notebook.activeCellIndex);
  }
}

forEachTab((tab) => isNotebook(tab) && new KernelHelp(tab));
