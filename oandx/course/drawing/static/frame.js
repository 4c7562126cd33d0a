// What the stepper and the flipbook share: a sentence, a stage, controls and keys.
// needs drawing/static/page.js

// `show` is { length, draw(at), stops(at) }: stops says whether stepping halts there. It may
// also have `start`, skip(), restart(), reset(), and reveal(direction), which may use up a clicker's press.
function makeFrame(root, data, show) {
  root.replaceChildren();
  element("style", "", root, data.css);
  const box = element("div", "ox-frame", root);
  box.style.fontFamily = data.font;
  box.tabIndex = 0;
  box.setAttribute("role", "group");
  box.setAttribute("aria-label", `${data.title}. The left and right arrow keys step.`);
  box.dataset.lmSuppressShortcuts = "true";
  if (data.notice) element("div", "ox-notice", box, data.notice);
  const sentence = element("div", "ox-sentence", box);
  sentence.setAttribute("role", "status");
  // Next stays beside the sentence, so that a small window can hold both.
  const bar = element("div", "ox-bar", box);
  const stage = element("div", "ox-stage", box);
  const options = element("div", "ox-bar ox-options", box);
  const keys = {};
  const frame = { box, sentence, stage, bar, options, at: 0 };
  let timer = null;

  frame.large = () => box.classList.contains("ox-large");
  frame.go = (at, how) => {
    frame.at = Math.max(0, Math.min(show.length - 1, at));
    scrubber.value = frame.at + 1;
    counter.textContent = `${frame.at + 1} / ${show.length}`;
    box.dataset.step = frame.at + 1;
    show.draw(frame.at, how);
    scrubber.setAttribute("aria-valuetext", `Step ${frame.at + 1} of ${show.length}`);
  };
  const step = (direction, how) => {
    let at = frame.at + direction;
    while (at > 0 && at < show.length - 1 && !show.stops(at)) at += direction;
    frame.go(at, how);
  };
  const atEnd = () => frame.at === show.length - 1;
  const pause = () => {
    clearInterval(timer);
    timer = null;
    playButton.textContent = "Play";
  };
  const playOrPause = () => {
    if (timer) return pause();
    if (atEnd()) frame.go(0);
    playButton.textContent = "Pause";
    timer = setInterval(() => {
      step(1);
      if (atEnd() || !box.isConnected) pause();
    }, 900);
  };

  frame.button = (parent, label, keyNames, action, tip) => {
    const button = element("button", "", parent, label);
    button.type = "button";
    const act = () => {
      if (action !== playOrPause) pause();
      action();
    };
    button.title = tip;
    button.addEventListener("click", (event) => {
      act();
      // After a mouse click, Space should still mean "next", not "this button again".
      if (event.detail) box.focus({ preventScroll: true });
    });
    for (const name of keyNames) keys[name] = act;
    return button;
  };
  frame.toggle = (label, key, state, tip, changed) => {
    const flip = () => changed(!state());
    const button = frame.button(options, label, [key], flip, `${tip} (${key.toUpperCase()})`);
    return () => button.setAttribute("aria-pressed", state());
  };

  // In a talk, a clicker that runs off either end turns the page.
  const clicker = (direction) => {
    pause();
    if (show.reveal?.(direction)) return;
    if (direction > 0 ? !atEnd() : frame.at > 0) return step(direction, direction > 0 ? "clicker" : undefined);
    box.dispatchEvent(new CustomEvent("oandx-turn", { bubbles: true, detail: direction }));
  };
  const fullScreen = () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (box.popover) box.hidePopover();
    // Where full screen is refused, as in VS Code, fill the window.
    else (box.requestFullscreen?.() ?? Promise.reject()).catch(fillWindow).then(() => box.focus());
  };
  const fillWindow = () => {
    box.popover = "auto";
    box.showPopover();
  };
  box.addEventListener("toggle", (event) => {
    if (event.newState === "closed") box.popover = null;
    refit();
  });
  const refit = () => {
    const large = box.popover || document.fullscreenElement?.contains(box) || box.closest(".ox-presenting");
    box.classList.toggle("ox-large", Boolean(large));
    // Redrawing inside the observer's own callback would set it off again.
    requestAnimationFrame(() => show.draw(frame.at));
  };
  const restart = () => {
    pause();
    show.restart?.();
    frame.go(0);
  };
  box.addEventListener("oandx-reset", () => {
    restart();
    show.reset?.();
    frame.go(show.start ?? 0);
  });
  passOnRunKeys(box);
  frame.button(bar, "Restart", ["Home"], restart, "Back to the start (Home)");
  frame.button(bar, "Back", ["ArrowLeft", "ArrowUp"], () => step(-1), "One step back (← or PageUp)");
  const forward = ["ArrowRight", "ArrowDown", " "];
  frame.button(bar, "Next", forward, () => step(1), "One step on (→, Space or PageDown)").className = "ox-next";
  if (show.skip) frame.button(bar, "Skip", ["s"], show.skip, "Skip this subtree, to where its call returns (S)");
  const playButton = frame.button(bar, "Play", ["p"], playOrPause, "Play or pause (P)");
  const scrubber = element("input", "", bar);
  Object.assign(scrubber, { type: "range", min: 1, max: show.length });
  scrubber.setAttribute("aria-label", "Step");
  scrubber.addEventListener("input", () => {
    pause();
    frame.go(scrubber.value - 1);
  });
  const counter = element("span", "ox-counter", bar);
  frame.button(bar, "Full screen", ["f"], fullScreen, "Enter or leave full screen (F)");
  keys.End = () => {
    pause();
    frame.go(show.length - 1);
  };
  keys.PageDown = () => clicker(1);
  keys.PageUp = () => clicker(-1);

  box.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    const presses = event.target.tagName === "BUTTON" && [" ", "Enter"].includes(event.key);
    const act = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!act && !presses) return;
    event.stopPropagation();
    if (presses) return;
    event.preventDefault();
    act();
  });
  frame.begin = () => {
    frame.go(show.start ?? 0);
    new ResizeObserver(() => requestAnimationFrame(refit)).observe(root);
    box.addEventListener("fullscreenchange", refit);
    new ResizeObserver(() => requestAnimationFrame(refit)).observe(stage);
  };
  return frame;
}
