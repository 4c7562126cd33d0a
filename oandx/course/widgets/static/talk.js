// Presents the screens that follow this widget in its box, one at a time.

function render({ model, el }) {
  el.classList.add("ox-remote");
  const remote = keyBox(el, "ox-frame", "The talk");
  remote.tabIndex = -1;
  const bar = element("div", "ox-bar", remote);
  const present = element("button", "ox-next", bar, "Present");
  const menu = element("select", "", element("label", "", bar, "from "));
  const pageNumber = element("div", "ox-page", el);
  let deck = null;
  let at = 0;

  const screens = () => [...deck.querySelectorAll(".ox-screen")];
  const frames = () => [...(screens()[at]?.querySelectorAll(".ox-frame") ?? [])];
  const focus = () => (frames()[0] ?? deck).focus();
  const open = (page) => {
    at = menu.selectedIndex = page;
    screens().forEach((screen, n) => screen.classList.toggle("ox-current", n === at));
    pageNumber.textContent = `${at + 1} / ${screens().length}`;
    deck.dataset.screen = at + 1;
    focus();
  };
  const turn = (by) => screens()[at + by] && open(at + by);

  function onKey(event) {
    const { key, target } = event;
    if (hasModifier(event) || ["Tab", "Escape", "Shift"].includes(key)) return;
    const typing = target.matches("textarea, select, input:not([type=range])");
    const jump = typing ? undefined : { n: 1, b: -1 }[key.toLowerCase()];
    const paging = { PageDown: 1, PageUp: -1 }[key];
    const astray = !screens()[at].contains(target);
    const by = paging ?? (astray ? { ArrowRight: 1, " ": 1, ArrowLeft: -1 }[key] : undefined);
    if (jump) turn(jump);
    else if (!frames().length && by) turn(by);
    else if (frames().length && (astray || (paging && !target.closest(".ox-frame, .ox-panel")))) {
      focus();
      pressKey(frames()[0], key);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  present.addEventListener("click", async () => {
    if (!deck) guardKeys((deck = el.closest(".ox-talk")));
    if (!screens().length) return;
    deck.tabIndex = -1;
    // Whatever a rehearsal did, each screen starts on its question.
    for (const part of deck.querySelectorAll(".ox-html, .ox-play")) part.dispatchEvent(new Event("oandx-reset"));
    const presenting = new AbortController();
    // On the window, so that the clicker works wherever the focus has gone.
    window.addEventListener("keydown", onKey, { capture: true, signal: presenting.signal });
    deck.addEventListener("oandx-turn", (event) => turn(event.detail), { signal: presenting.signal });
    await takeScreen(deck, () => {
      presenting.abort();
      if (at === screens().length - 1) at = menu.selectedIndex = 0;
      // The button cannot take the focus until full screen has ended.
      const refocus = () => present.focus();
      if (document.fullscreenElement) document.addEventListener("fullscreenchange", refocus, { once: true });
      else refocus();
    });
    open(menu.selectedIndex);
  });
  const list = () => {
    menu.replaceChildren(...model.get("questions").map((question, n) => new Option(`${n + 1}. ${question}`)));
    menu.selectedIndex = at;
  };
  model.on("change:questions", list);
  list();
  // Run All ends on this cell, so that Enter is all it takes to begin. JupyterLab may take
  // the focus back as it scrolls, so keep asking until someone touches a key or the mouse.
  const asking = setInterval(() => el.closest(".jp-Cell.jp-mod-active") && document.activeElement.matches("body, .jp-Cell, .jp-Notebook") && present.focus(), 300);
  const stopAsking = () => clearInterval(asking);
  for (const name of ["keydown", "pointerdown", "wheel"]) window.addEventListener(name, stopAsking, { capture: true, once: true });
  present.addEventListener("click", stopAsking);
  return stopAsking;
}

export default { render };
