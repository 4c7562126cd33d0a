// The stepper: the tree, the current board, the code and the call stack.

function start(root, data) {
  const nodes = data.nodes.map(([parent, left, mover, board, value]) =>
    ({ parent, left, mover: data.text[mover], board: data.pictures[board], value: data.text[value] }));
  const last = data.steps.length - 1;
  const wide = data.scenes.every(({ size, span }) => size[0] > 720 || span[0] > 0);
  // While values are hidden, the clicker has given those of the steps before `answered`.
  const state = { fine: data.fine, hidden: data.hidden, answered: 0, whole: false, code: null, told: "" };
  const stepAt = (at) => {
    const [call, line, scope, coarse, sentence, question] = data.steps[at];
    return { call, line, scope, coarse, sentence, question };
  };
  const nodeOf = (call) => nodes[data.calls[call][1]];
  const set = (name) => (value) => {
    state[name] = value;
    draw(frame.at);
  };
  const skip = () => {
    const node = nodeOf(stepAt(frame.at).call);
    frame.go(node.left > frame.at ? node.left : nodes[node.parent].left);
  };
  // At the last step the clicker has one more answer to give, and to take back.
  const reveal = (direction) => {
    if (!state.hidden || frame.at < last || direction > 0 === state.answered > last) return false;
    set("answered")(direction > 0 ? last + 1 : last);
    return true;
  };
  const restart = () => Object.assign(state, { hidden: state.hidden || data.hidden, answered: 0 });
  const stops = (at) => state.fine || stepAt(at).coarse || data.faults.includes(at);
  const frame = makeFrame(root, data, { length: last + 1, start: data.start, draw, stops, skip, reveal, restart });

  frame.box.classList.add("ox-stepper");
  frame.box.classList.toggle("ox-wide", wide);
  frame.box.classList.toggle("ox-no-board", !nodes.some((node) => node.board));
  const treePane = element("div", "ox-tree", frame.stage);
  const boardPane = element("div", "ox-board", frame.stage);
  const callsPane = element("div", "ox-calls", frame.stage);
  const codePane = element("div", "ox-code", frame.stage);
  for (const [pane, name] of [[treePane, "The search tree"], [callsPane, "Call stack"], [codePane, "Source code"]]) {
    pane.tabIndex = 0;
    pane.setAttribute("role", "group");
    pane.setAttribute("aria-label", name);
  }
  if (data.legend) frame.stage.after(element("div", "ox-legend", frame.box, data.legend));
  if (data.hint) frame.options.before(element("div", "ox-legend", frame.box, data.hint));
  let shown = null;
  let before = 0;
  let listed = null;
  // From the back of a hall, a wide tree, or one whose values are asked for, needs the whole screen.
  const showsCode = () => state.code ?? !(isLarge(frame.box) && (wide || data.hidden));
  const refreshers = [
    frame.toggle("Line by line", "l", () => state.fine, "Step a line at a time, or a node at a time", set("fine")),
    frame.toggle("Show values", "r", () => !state.hidden, "Reveal or hide the values", (on) => {
      state.answered = 0;
      set("hidden")(!on);
    }),
    frame.toggle("Whole tree", "t", () => state.whole, "Shrink the tree to fit, or follow the current node", set("whole")),
    frame.toggle("Code", "c", showsCode, "Show or hide the code and the call stack", set("code")),
  ];
  if (data.faults.length) {
    const jump = () => frame.go(data.faults[0]);
    const toFault = frame.button(frame.bar, "First fault", ["x"], jump, "Go to the first fault (X)");
    toFault.className = "ox-fault";
    frame.bar.querySelector("input").before(toFault);
  }
  const saving = element("span", "ox-save", frame.options);
  element("span", "ox-counter", saving, "Save this step as");
  for (const format of ["svg", "png", "pdf"]) {
    const save = () => download(shown, data.title, getComputedStyle(frame.box).fontFamily, `step-${frame.at + 1}`, format);
    frame.button(saving, format.toUpperCase(), [], save, `Save the tree as it stands, as ${format.toUpperCase()}`);
  }

  // The call stack, innermost first, each with its variables.
  function stackAt(step) {
    const stack = [];
    for (let [call, scope] = [step.call, step.scope]; call !== undefined; ) {
      const [code, , caller, callerScope] = data.calls[call];
      stack.push({ name: data.codes[code][0], node: nodeOf(call), scope: data.scopes[scope] });
      [call, scope] = [caller, callerScope];
    }
    return stack;
  }

  function drawCalls(stack) {
    const cards = stack.slice(0, 12).map(({ name, node, scope }, n) => {
      const rows = scope.map((b) => data.bindings[b]).map(([variable, value, secret]) =>
        `<span>${escapeText(variable)} = <b>${state.hidden && secret ? "?" : escapeText(value)}</b></span>`);
      return `<div class="${n ? "" : "ox-now"}"><div>${escapeText(node.mover ? `${name}, ${node.mover}` : name)}${n ? " (waiting)" : ""}</div>${rows.join("")}</div>`;
    });
    if (stack.length > 12) cards.push(`<div>and ${stack.length - 12} more</div>`);
    callsPane.innerHTML = `<span class="ox-legend">Call stack, newest first</span>${cards.join("")}`;
  }

  function drawCode(step) {
    const code = data.calls[step.call][0];
    if (code !== listed) {
      listed = code;
      // A long line breaks at a space, and never after a minus sign.
      const words = (line) => escapeText(line).replace(/\S+/g, "<span>$&</span>");
      codePane.innerHTML = data.codes[code][1].map((line, n) => `<div><i>${n + 1}</i>${words(line)}</div>`).join("");
    }
    codePane.querySelector(".ox-now")?.classList.remove("ox-now");
    const row = codePane.children[step.line];
    if (!row) return;
    row.classList.add("ox-now");
    codePane.scrollTop = row.offsetTop - (codePane.clientHeight - row.offsetHeight) / 2;
  }

  // A clicker's press answers the question that was on the screen, and going back unasks it.
  function keepScore(at, how) {
    if (how === "clicker") {
      const asked = nodeOf(stepAt(before).call);
      state.told = asked.left === before && asked.value ? `That was ${asked.value}. ` : "";
      state.answered = at;
    } else if (at !== before) {
      state.told = "";
      state.answered = Math.min(state.answered, at);
    }
    before = at;
  }

  function draw(at, how) {
    keepScore(at, how);
    const step = stepAt(at);
    const stack = stackAt(step);
    const { board, mover } = stack[0].node;
    const answered = state.hidden ? state.answered : Infinity;
    const sentence = answered > at ? data.text[step.sentence] : state.told + data.text[step.question];
    if (frame.sentence.textContent !== sentence) frame.sentence.textContent = sentence;
    frame.box.classList.toggle("ox-no-code", !showsCode());
    boardPane.innerHTML = board ? svgOf(board, `The current position. ${mover}`, unpack(board, data)) : "";
    drawCalls(stack);
    drawCode(step);
    const scenes = state.whole && data.dots ? [data.dots] : data.scenes.filter(({ span }) => span[0] <= at && at < span[1]);
    const onProjector = isLarge(frame.box) && Math.min(innerWidth, innerHeight) > 500;
    const textSizes = onProjector ? [at < last ? 24 : 16, 25, 42] : [at < last ? 12 : 10.5, 15, 21];
    if (data.isExamTree) textSizes[0] = 10.5;
    if (state.whole) textSizes[0] = 0;
    shown = showStep(treePane, data, scenes, { at, answered, textSizes });
    for (const refresh of refreshers) refresh();
  }
  frame.begin();
}
