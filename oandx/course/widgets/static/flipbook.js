// The flipbook: one picture and one sentence at a time.

function start(root, data) {
  const draw = (at) => {
    const page = data.pages[at];
    if (frame.sentence.textContent !== page.caption) frame.sentence.textContent = page.caption;
    const picture = data.pictures[page.picture];
    const markup = picture ? svgOf(picture, page.alt, unpack(picture, data)) : page.html;
    if (sheet.dataset.page !== String(at)) sheet.innerHTML = markup;
    sheet.dataset.page = at;
    menu.selectedIndex = data.chapters.findLastIndex(([first]) => first <= at);
    sheet.className = picture ? "ox-sheet" : "ox-sheet ox-words";
    sheet.style.setProperty("--ox-width", `${picture?.[0] ?? 0}px`);
    sheet.style.setProperty("--ox-least", `${page.least ?? 0}px`);
  };
  const frame = makeFrame(root, data, { length: data.pages.length, draw, stops: () => true });
  frame.box.classList.add("ox-flipbook");
  const menu = element("select", "", element("label", "", frame.options, "Game "));
  menu.append(...data.chapters.map(([first, name]) => new Option(name, first)));
  menu.addEventListener("change", () => frame.go(Number(menu.value)));
  if (data.chapters.length > 1) frame.sentence.before(frame.options);
  else frame.options.remove();
  frame.stage.tabIndex = 0;
  frame.stage.style.setProperty("--ox-height", `${data.height}px`);
  const sheet = element("div", "ox-sheet", frame.stage);
  frame.begin();
}
