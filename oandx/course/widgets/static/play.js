// The playing widget. A move is a run of clicks; Python has the rules and the game.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const worthOf = (move) => (move.isGuess ? `≈ ${move.value}` : move.value);

function render({ model, el }) {
  el.classList.add("ox-fill");
  const box = keyBox(el, "ox-frame ox-play", "A game against the machine");
  box.tabIndex = -1;
  const sentence = announcer("div", "ox-sentence", box);
  const stage = element("div", "ox-stage", box);
  const board = element("div", "ox-table", stage);
  const picture = element("div", "", board);
  const aside = element("div", "ox-aside", stage);
  const extras = element("div", "ox-bar", aside);
  const values = element("div", "ox-values", aside);
  const record = element("div", "ox-counter", aside);
  const bar = element("div", "ox-bar", box);
  const cells = new Map();
  let screen = model.get("_screen");
  let path = [];
  let kernel = "ready";
  let adviceTimer = null;

  const toKernel = watchKernel(model, (state) => {
    [kernel, path] = [state, []];
    draw();
  });
  const send = (command, detail) => toKernel({ do: command, with: detail, serial: screen.serial });
  const menu = (text, command) => {
    const select = element("select", "", element("label", "", bar, `${text} `));
    select.addEventListener("change", () => send(command, select.value));
    return select;
  };
  const undo = button(bar, "Undo", () => send("undo"));
  button(bar, "Restart", () => send("restart"));
  const side = menu("You play", "side");
  const level = menu("Level", "level");
  const showValues = button(bar, "Show values", () => send("values"));
  const typed = element("input", "", element("label", "", bar, "Type a move "));
  typed.size = 7;
  button(bar, "Full screen", fullScreenSwitch(box)).className = "ox-enlarge";

  const following = (clicks) => screen.moves.filter((move) => clicks.every((click, n) => move.clicks[n] === click));

  function click(target) {
    if (kernel !== "ready") return;
    const before = path;
    const tried = [...path, target];
    const fitting = following(tried);
    const complete = fitting.find((move) => move.clicks.length === tried.length);
    const buttons = following(path).map((move) => move.clicks[path.length]);
    path = [];
    if (complete) send("move", screen.moves.indexOf(complete));
    else if (fitting.length) path = tried;
    else if (before.length && following([target]).length) path = tried[0] === target ? [] : [target];
    else if (before.length && !buttons.some((name) => cells.has(name))) path = before;
    else send("try", tried);
    draw();
  }

  // A cell may also be drawn elsewhere, as in the cube. Any other click is told why it is no move.
  picture.addEventListener("click", ({ target }) => (target.dataset.echo ? click(target.dataset.echo) : send("try", [])));

  function placeCells() {
    const [width, height] = screen.size;
    for (const [name, [x, y, w, h]] of Object.entries(screen.targets)) {
      if (!cells.has(name)) {
        const cell = button(board, "", () => click(name));
        cell.className = "ox-cell";
        cell.dataset.target = name;
        cell.tabIndex = cells.size ? -1 : 0;
        cell.addEventListener("focus", () => cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1)));
        cells.set(name, cell);
      }
      cells.get(name).style.cssText = `left:${(100 * x) / width}%;top:${(100 * y) / height}%;width:${(100 * w) / width}%;height:${(100 * h) / height}%`;
    }
  }

  function say() {
    const next = [...new Set(following(path).map((move) => move.clicks[path.length]))];
    const choices = next.some((name) => cells.has(name)) ? "what comes next" : new Intl.ListFormat("en-GB", { type: "disjunction" }).format(next);
    let words = path.length ? `You have chosen ${path.join(", then ")}. Choose ${choices}.` : screen.sentence;
    if (kernel === "busy" && !screen.thinking) words = "Python is busy. You can play when it has finished.";
    sentence.textContent = kernel === "gone" ? NO_KERNEL : words;
    clearTimeout(adviceTimer);
    if (kernel === "busy") adviceTimer = setTimeout(() => sentence.append(` ${screen.howToStop}`), 4000);
  }

  function moveFocus(from, [dx, dy]) {
    const [x, y] = screen.targets[from];
    let nearest = [Infinity, from];
    for (const [name, [tx, ty]] of Object.entries(screen.targets)) {
      const along = (tx - x) * dx + (ty - y) * dy;
      const cost = along + 3 * Math.abs((tx - x) * dy + (ty - y) * dx);
      if (along > 1 && cost < nearest[0]) nearest = [cost, name];
    }
    cells.get(nearest[1]).focus();
  }

  function drawChoices() {
    const open = kernel === "ready" ? following(path) : [];
    const next = new Map(open.map((move) => [move.clicks[path.length], move]));
    for (const [name, cell] of cells) {
      const move = next.get(name);
      const ends = move?.clicks.length === path.length + 1;
      cell.classList.toggle("ox-chosen", path.includes(name));
      cell.classList.toggle("ox-open", Boolean(move));
      cell.classList.toggle("ox-hinted", Boolean(move && path.length));
      cell.replaceChildren();
      if (ends && !screen.look) element("i", "", cell, move.name).style.fontSize = `${Math.min(30, 150 / move.name.length)}cqw`;
      if (ends && move.value) element("span", move.isGuess ? "ox-guess" : "", cell, move.value);
      cell.setAttribute("aria-label", ends ? `Play ${move.name}${move.value ? `, worth ${worthOf(move)}` : ""}` : name);
    }
    const hadFocus = extras.contains(document.activeElement);
    extras.replaceChildren();
    for (const [name, move] of next) {
      if (!cells.has(name)) button(extras, move.value ? `${name} (${worthOf(move)})` : name, () => click(name));
    }
    if (screen.stalled && kernel === "ready") button(extras, "Ask the machine again", () => send("resume"));
    if (hadFocus) box.focus({ preventScroll: true });
    const valued = open.filter((move) => move.value);
    const worth = (move) => Number(move.value.replace("−", "-"));
    const listed = valued.filter((move) => move.clicks.length > 1).sort((a, b) => worth(b) - worth(a));
    values.textContent = valued.length ? screen.legend : "";
    const list = element("ol", "", values);
    for (const move of listed) element("li", "", list, `${move.name}: ${worthOf(move)}`);
  }

  function draw() {
    const [width, height] = screen.size;
    board.dataset.look = screen.look;
    board.style.setProperty("--ox-ratio", width / height);
    board.style.setProperty("--ox-width", `${width * Math.max(width > 2 * height ? 1.35 : 1, Math.min(1.8, 300 / Math.max(width, height)))}px`);
    const echoes = Object.entries(screen.echoes).map(([name, points]) => `<polygon data-echo="${name}" points="${points}" fill="transparent"/>`);
    picture.innerHTML = svgOf(screen.size, screen.alt, screen.picture + echoes.join(""));
    placeCells();
    say();
    record.textContent = screen.played.length ? `Played: ${screen.played.length > 24 ? "… " : ""}${screen.played.slice(-24).join(", ")}` : "";
    for (const [select, choices, chosen] of [[side, screen.sides, screen.side], [level, screen.levels, screen.level]]) {
      if (!select.length) select.append(...choices.map((choice) => new Option(choice)));
      select.value = chosen;
      select.parentElement.hidden = !choices.length;
    }
    showValues.setAttribute("aria-pressed", screen.showsValues);
    box.dataset.kernel = kernel;
    const focused = document.activeElement;
    for (const control of bar.querySelectorAll(":is(button, select, input):not(.ox-enlarge)")) {
      control.disabled = kernel !== "ready" || (control === undo && !screen.canUndo);
      // Disabled, it would take the keys with it.
      if (control === focused && control.disabled) box.focus({ preventScroll: true });
    }
    drawChoices();
  }

  // Shift+Enter moves on without running the cell again, which would lose the game.
  function moveOn(event) {
    const cell = box.closest(".jp-Cell");
    if (event.key !== "Enter" || !event.shiftKey) return;
    event.preventDefault();
    if (kernel === "gone" || !cell?.nextElementSibling?.matches(".jp-Cell") || box.closest(".ox-presenting")) return;
    event.stopPropagation();
    cell.focus({ preventScroll: true });
    cell.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", keyCode: 40, bubbles: true, cancelable: true }));
  }
  el.addEventListener("keydown", moveOn, true);

  const sendTyped = () => {
    if (typed.value.trim()) send("try", typed.value);
    typed.select();
  };
  const commands = { u: "undo", r: "values" };
  takeKeys(box, (key, target) => {
    if (key === "PageUp" && screen.showsValues && kernel === "ready") return () => send("values");
    if (key === "PageDown" || key === "PageUp") return () => turnScreen(box, key === "PageDown" ? 1 : -1);
    if (target.matches("input, select")) return target === typed && key === "Enter" && sendTyped;
    if (ARROWS[key] && target.dataset.target) return () => moveFocus(target.dataset.target, ARROWS[key]);
    if (ARROWS[key] && cells.size) return () => board.querySelector("[tabindex='0']").focus();
    const named = screen.moves.find((move) => move.name === key)?.clicks[0] ?? key;
    if (cells.size <= 10 && cells.has(named)) return () => click(named);
    if (key === "Home") return () => send(box.closest(".ox-talk") ? "reset" : "restart");
    return commands[key] && (() => send(commands[key]));
  });
  box.addEventListener("oandx-reset", () => kernel === "gone" || model.send({ do: "reset" }));
  const sizing = whenResized(box);
  model.on("change:_screen", () => {
    const fresh = model.get("_screen");
    if (fresh.serial !== screen.serial) path = [];
    screen = fresh;
    draw();
  });
  draw();
  return () => sizing.disconnect();
}

export default { render };
