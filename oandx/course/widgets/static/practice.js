// Practice: one question at a time, on a tree that fills in as they are answered.

function start(root, data) {
  const box = keyBox(root, "ox-frame ox-practice", `${data.title}. The arrow keys choose an answer, and Enter gives it.`);
  const prompt = announcer("div", "ox-sentence", box);
  const answers = element("div", "ox-answers", box);
  const remark = announcer("div", "ox-remark", box);
  const pane = element("div", "ox-tree", box);
  pane.tabIndex = 0;
  const bar = element("div", "ox-bar", box);
  const text = (n) => data.text[n];
  const plural = (n, noun) => `${n || "no"} ${noun}${n === 1 ? "" : "s"}`;
  let [which, at, mistakes, shown] = [0, 0, 0, 0];
  const questions = () => data.trees[which].questions;

  function drawTree() {
    const height = isLarge(box) ? pane.offsetHeight : Math.max(220, innerHeight - 330);
    pane.style.maxHeight = isLarge(box) ? "" : `${height + 20}px`;
    showStep(pane, data, [data.trees[which].scene], { at, height, textSizes: [14, 15, isLarge(box) ? 36 : 23] });
  }

  function say(message, className) {
    remark.textContent = message;
    remark.className = `ox-remark ${className}`;
  }

  function offer(question) {
    const rows = new Map();
    const named = new Set(question.choices.map((choice) => choice[1])).size > 1;
    for (const [label, whose, mistake] of question.choices.map((choice) => choice.map(text))) {
      if (!rows.has(whose)) {
        rows.set(whose, element("div", "ox-bar", answers));
        if (whose) element("span", "", rows.get(whose), `for ${whose}`);
      }
      const made = button(rows.get(whose), label, () => {
        if (!mistake) return go(at + 1, `✓ ${text(question.then)}`);
        mistakes += !made.classList.contains("ox-wrong");
        made.classList.add("ox-wrong");
        say(`✗ ${mistake}`, "ox-mistake");
      });
      if (named) made.setAttribute("aria-label", `${label} for ${whose}`);
    }
  }

  function go(to, message = "") {
    at = to;
    const question = questions()[at];
    box.dataset.step = at + 1;
    answers.replaceChildren();
    say(message || (at ? "" : "Do the search by hand. The current call has a thick blue ring."), "");
    if (question) {
      prompt.textContent = text(question.prompt);
      offer(question);
    } else {
      const help = shown ? `, and ${plural(shown, "answer")} shown` : "";
      prompt.textContent = `Finished, with ${plural(mistakes, "mistake")}${help}.`;
      if (data.trees.length > 1) button(element("div", "ox-bar", answers), "Try another tree", another).className = "ox-next";
    }
    showMe.disabled = !question;
    back.disabled = !at;
    counter.textContent = `Tree ${which + 1} of ${data.trees.length}` + (question ? `, question ${at + 1} of ${questions().length}` : "");
    drawTree();
  }

  function begin(tree) {
    [which, mistakes, shown] = [tree % data.trees.length, 0, 0];
    go(0);
  }
  const another = () => begin(which + 1);
  const reveal = () => {
    if (at === questions().length) return turnScreen(box, 1);
    shown += 1;
    go(at + 1, text(questions()[at].then));
  };
  const goBack = () => (at ? go(at - 1) : turnScreen(box, -1));
  const back = button(bar, "Back", goBack);
  const showMe = button(bar, "Show me", reveal);
  button(bar, "Start again", () => begin(which));
  if (data.trees.length > 1) button(bar, "Another tree", another);
  const counter = element("span", "ox-counter", bar);

  const choose = (direction) => {
    const all = [...answers.querySelectorAll("button")];
    const now = all.indexOf(document.activeElement);
    all.at((now < 0 && direction < 0 ? -1 : now + direction) % all.length)?.focus({ preventScroll: true });
  };
  const arrows = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
  const keys = { PageDown: reveal, PageUp: goBack, Home: () => begin(which) };
  takeKeys(box, (key, target) => (arrows[key] && target !== pane ? () => choose(arrows[key]) : keys[key]));
  // A button that has gone would take the keys with it.
  const keepFocus = ({ target }) => (!target.isConnected || target.disabled) && box.focus({ preventScroll: true });
  for (const name of ["click", "keydown"]) box.addEventListener(name, keepFocus);
  begin(0);
  whenResized(box, drawTree);
}
