// A prediction: nothing is revealed until an answer has been given.

// "18,297", "−1", "+0.5", "11%" and "1/3" are all numbers. Anything else is NaN.
function typedNumber(text) {
  const plain = text.trim().replace(/[−–]/g, "-").replace(/(?<=\d)[, ](?=\d{3}\b)/g, "").replace(/ ?%$/, "");
  const parts = plain.split("/").map((part) => (/\d/.test(part) ? Number(part) : NaN));
  return parts.length > 2 ? NaN : parts[0] / (parts[1] ?? 1);
}

function start(root, data) {
  const box = keyBox(root, "ox-predict", "A question");
  box.tabIndex = -1;
  fill(element("p", "ox-asked", box), data.question);
  fill(element("div", "", box), data.about);
  const row = element("div", "ox-answers", box);
  const verdict = announcer("p", "", box);
  const after = element("div", "", box);

  const reveal = (right, words) => {
    fill(verdict, `<strong>${right ? "✓ Right." : "✗ That is not right."}</strong> ${words}`);
    if (!box.dataset.answered) fill(after, data.then);
    box.dataset.answered = "true";
  };
  for (const [label, right, remark] of data.choices ?? []) {
    const made = button(row, "", () => {
      for (const each of row.children) each.setAttribute("aria-pressed", each === made);
      const answer = data.choices.find((choice) => choice[1])[0];
      reveal(right, right ? remark : `${remark} The answer is <strong>${answer}</strong>.`);
    });
    fill(made, label);
  }
  if (data.choices) return;

  const input = element("input", "", row);
  input.setAttribute("aria-label", "Your answer");
  input.placeholder = "a number";
  const submit = () => {
    const given = typedNumber(input.value);
    if (!Number.isFinite(given)) return fill(verdict, "Type one number first, such as 12 or 0.5. You may guess.");
    const right = given === data.number || given === typedNumber(data.answer);
    reveal(right, `${right ? "It" : `You said ${escapeText(input.value.trim())}, and it`} is <strong>${data.answer}</strong>.`);
  };
  button(row, "Answer", submit);
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && submit());
}
