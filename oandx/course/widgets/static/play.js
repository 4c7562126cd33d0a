// The playing widget. A move is a run of clicks; Python has the rules and the game.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
  let gone = false;
  let adviceTimer = null;

  const toKernel = whenKernelGoes(model, box, () => {
    if (gone) return;
    [gone, path] = [true, []];
    box.classList.add("ox-gone");
    for (const control of bar.querySelectorAll(":is(button, select, input):not(.ox-enlarge)")) control.disabled = true;
    draw();
  });
  const send = (command, detail) => gone || toKernel({ do: command, with: detail, serial: screen.serial });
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
    if (gone) return;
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
    sentence.textContent = gone ? NO_KERNEL : path.length ? `You have chosen ${path.join(", then ")}. Choose ${choices}.` : screen.sentence;
    clearTimeout(adviceTimer);
    if (screen.advice && !gone) adviceTimer = setTimeout(() => sentence.append(` ${screen.advice}`), 5000);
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
    const open = gone ? [] : following(path);
    const next = new Map(open.map((move) => [move.clicks[path.length], move]));
    for (const [name, cell] of cells) {
      const move = next.get(name);
      const ends = move?.clicks.length === path.length + 1;
      cell.classList.toggle("ox-chosen", path.includes(name));
      cell.classList.toggle("ox-open", Boolean(move));
      cell.classList.toggle("ox-hinted", Boolean(move && path.length));
      cell.replaceChildren();
      if (ends && move.value) element("span", move.value.includes(".") ? "ox-guess" : "", cell, move.value);
      cell.setAttribute("aria-label", ends ? `Play ${move.name}${move.value ? `, worth ${move.value}` : ""}` : name);
    }
    const hadFocus = extras.contains(document.activeElement);
    extras.replaceChildren();
    for (const [name, move] of next) {
      if (!cells.has(name)) button(extras, move.value ? `${name} (${move.value})` : name, () => click(name));
    }
    if (screen.stalled && !gone) button(extras, "Ask the machine again", () => send("resume"));
    if (hadFocus) box.focus({ preventScroll: true });
    const valued = open.filter((move) => move.value);
    const worth = (move) => Number(move.value.replace("−", "-"));
    const listed = valued.filter((move) => move.clicks.length > 1).sort((a, b) => worth(b) - worth(a));
    values.textContent = valued.length
      ? `Each value is for ${screen.mover}, after that move: +1 wins, 0 draws, −1 loses, and a decimal is a guess.`
      : "";
    const list = element("ol", "", values);
    for (const move of listed) element("li", "", list, `${move.name}: ${move.value}`);
  }

  function draw() {
    const [width, height] = screen.size;
    board.dataset.look = screen.look;
    board.style.setProperty("--ox-ratio", width / height);
    board.style.setProperty("--ox-width", `${width * Math.max(width > 2 * height ? 1.35 : 1, Math.min(1.8, 300 / Math.max(width, height)))}px`);
    picture.innerHTML = svgOf(screen.size, screen.alt, screen.picture);
    placeCells();
    say();
    record.textContent = screen.played.length ? `Played: ${screen.played.length > 24 ? "… " : ""}${screen.played.slice(-24).join(", ")}` : "";
    for (const [select, choices, chosen] of [[side, screen.sides, screen.side], [level, screen.levels, screen.level]]) {
      if (!select.length) select.append(...choices.map((choice) => new Option(choice)));
      select.value = chosen;
      select.parentElement.hidden = !choices.length;
    }
    showValues.setAttribute("aria-pressed", screen.showsValues);
    undo.setAttribute("aria-disabled", !screen.played.length);
    drawChoices();
  }

  // Shift+Enter moves on without running the cell again, which would lose the game.
  function moveOn(event) {
    const cell = box.closest(".jp-Cell");
    if (event.key !== "Enter" || !event.shiftKey) return;
    event.preventDefault();
    if (gone || !cell?.nextElementSibling?.matches(".jp-Cell") || box.closest(".ox-presenting")) return;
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
    if (key === "PageUp" && screen.showsValues && !gone) return () => send("values");
    if (key === "PageDown" || key === "PageUp") return () => turnScreen(box, key === "PageDown" ? 1 : -1);
    if (target.matches("input, select")) return target === typed && key === "Enter" && sendTyped;
    if (ARROWS[key] && target.dataset.target) return () => moveFocus(target.dataset.target, ARROWS[key]);
    if (ARROWS[key] && cells.size) return () => board.querySelector("[tabindex='0']").focus();
    if (cells.size <= 10 && cells.has(key)) return () => click(key);
    if (key === "Home") return () => send(box.closest(".ox-talk") ? "reset" : "restart");
    return commands[key] && (() => send(commands[key]));
  });
  box.addEventListener("oandx-reset", () => send("reset"));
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
