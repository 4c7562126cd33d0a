// What the stepper and the flipbook share: a sentence, a stage, controls and keys.

// `show` is { length, draw(at), stops(at) }: stops says whether stepping halts there. It may
// also have `start`, skip(), restart(), and reveal(direction), which may use up a clicker's press.
function makeFrame(root, data, show) {
  const box = keyBox(root, "ox-frame", `${data.title}. The left and right arrow keys step.`);
  if (data.notice) element("div", "ox-notice", box, data.notice);
  const sentence = announcer("div", "ox-sentence", box);
  // Next stays beside the sentence, so that a small window can hold both.
  const bar = element("div", "ox-bar", box);
  const stage = element("div", "ox-stage", box);
  const options = element("div", "ox-bar ox-options", box);
  const keys = {};
  const frame = { box, sentence, stage, bar, options, at: 0 };
  let timer = null;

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
    const act = () => {
      if (action !== playOrPause) pause();
      action();
    };
    for (const name of keyNames) keys[name] = act;
    const made = button(parent, label, (event) => {
      act();
      // After a mouse click, Space should still mean "next", not "this button again".
      if (event.detail) box.focus({ preventScroll: true });
    });
    made.title = tip;
    return made;
  };
  frame.toggle = (label, key, state, tip, changed) => {
    const made = frame.button(options, label, [key], () => changed(!state()), `${tip} (${key.toUpperCase()})`);
    return () => made.setAttribute("aria-pressed", state());
  };

  const clicker = (direction) => {
    pause();
    if (show.reveal?.(direction)) return;
    if (direction > 0 ? !atEnd() : frame.at > 0) return step(direction, direction > 0 ? "clicker" : undefined);
    turnScreen(box, direction);
  };
  const restart = () => {
    pause();
    show.restart?.();
    frame.go(0);
  };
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
  frame.button(bar, "Full screen", ["f"], fullScreenSwitch(box), "Enter or leave full screen (F)").className = "ox-enlarge";
  keys.End = () => {
    pause();
    frame.go(show.length - 1);
  };
  keys.PageDown = () => clicker(1);
  keys.PageUp = () => clicker(-1);
  takeKeys(box, (key, target) => (!target.matches("select") || key.startsWith("Page")) && keys[key]);

  frame.begin = () => {
    frame.go(show.start ?? 0);
    whenResized(box, () => show.draw(frame.at)).observe(stage);
  };
  return frame;
}
