// Showing one step of a TimedScene, with its current part in sight.

// The scene to show and its scale, with text between `least` and `most` pixels high. One that
// would have to be smaller to fit is shown at `readable`, and scrolls.
function bestFit(scenes, room, [least, readable, most]) {
  const fitted = ({ size, textSize }) => textSize * Math.min(...room.map((length, n) => length / size[n]));
  const top = (score) => scenes.reduce((best, other) => (score(other) > score(best) ? other : best));
  let scene = top(fitted);
  if (fitted(scene) >= least) return [scene, Math.min(fitted(scene), most) / scene.textSize];
  scene = top(({ size, textSize }) => room.reduce((part, length, n) => part * Math.min(1, (length * textSize) / readable / size[n]), 1));
  // If a little smaller fits one way, it need only scroll the other.
  const oneWay = scene.textSize * Math.max(...room.map((length, n) => (length - 16) / scene.size[n]));
  return [scene, (oneWay >= least ? Math.min(oneWay, readable) : readable) / scene.textSize];
}

// Draws the step in the pane, and gives its markup and size.
function showStep(pane, data, scenes, { at, answered = Infinity, textSizes, height = pane.offsetHeight }) {
  const [scene, scale] = bestFit(scenes, [pane.offsetWidth - 2, height - 2], textSizes);
  let markup = "";
  let { focus } = scene;
  scene.sprites.forEach(([n, x, y, start, end, secret], order) => {
    if (at < start || (end && at >= end) || answered >= Math.abs(secret) !== secret >= 0) return;
    const picture = data.pictures[n];
    const isCurrent = order >= scene.current[0] && order < scene.current[1];
    markup += `<g ${isCurrent ? 'class="ox-here" ' : ""}transform="translate(${x} ${y})">${unpack(picture, data)}</g>`;
    if (isCurrent) focus = [x + picture[0] / 2, y + picture[1] / 2];
  });
  pane.innerHTML = svgOf(scene.size, "The tree so far", markup);
  pane.firstElementChild.style.cssText = `width:${Math.floor(scene.size[0] * scale)}px;height:${Math.floor(scene.size[1] * scale)}px`;
  // Scroll only when the current part nears an edge, so that the picture mostly keeps still.
  const follow = (now, target, room) => (Math.abs(target - now - room / 2) > room / 2 - 85 * scale ? target - room / 2 : now);
  pane.scrollLeft = follow(pane.scrollLeft, focus[0] * scale, pane.clientWidth);
  pane.scrollTop = follow(pane.scrollTop, (focus[1] + 20) * scale, pane.clientHeight);
  return { markup, size: scene.size };
}
