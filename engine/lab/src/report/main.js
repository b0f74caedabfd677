// Mouse, keys and buttons.

const SHORTEST_SPAN = 20e3;
let frameRequested = false;

function redraw() {
  if (frameRequested) return;
  frameRequested = true;
  requestAnimationFrame(() => {
    frameRequested = false;
    drawDiagram();
    markView();
  });
}

function look(start, span = view.span) {
  view.span = clamp(span, SHORTEST_SPAN, data.end);
  view.start = clamp(start, 0, data.end - view.span);
  redraw();
}

function zoom(factor, pivot) {
  const selectedAt = moments.time[view.selected];
  pivot ??= isInView(selectedAt) ? selectedAt : view.start + view.span / 2;
  const span = clamp(view.span * factor, SHORTEST_SPAN, data.end);
  look(pivot - ((pivot - view.start) / view.span) * span, span);
}

const isInView = (time) => time >= view.start && time <= view.start + view.span;

function select(moment) {
  if (moment === undefined) return;
  view.selected = moment;
  inspect(moment);
  const isVisible = endOf(moment) >= view.start && moments.time[moment] < view.start + view.span * 0.97;
  look(isVisible ? view.start : moments.time[moment] - view.span / 3);
}

/** Goes on from the selection or, if that has been left behind, from the edge of the view. */
function step(direction, test) {
  const isNear = isInView(moments.time[view.selected]) || isInView(endOf(view.selected));
  const start = isNear ? view.selected + direction : firstAt(view.start);
  select(seek(start, direction, (moment) => test(moment) && passesFilter(moment)));
}

const ACTIONS = [
  ['previous', ['ArrowLeft'], () => step(-1, () => true)],
  ['next', ['ArrowRight'], () => step(1, () => true)],
  ['previous-notable', ['p'], () => step(-1, (moment) => moments.notable[moment])],
  ['next-notable', ['n'], () => step(1, (moment) => moments.notable[moment])],
  ['zoom-out', ['-'], () => zoom(2)],
  ['zoom-in', ['+', '='], () => zoom(0.5)],
  ['zoom-all', [], () => look(0, data.end)],
  ['export', [], saveDiagram],
];
for (const [id, , act] of ACTIONS) byId(id).onclick = act;
addEventListener('keydown', (event) => {
  const action = ACTIONS.find(([, keys]) => keys.includes(event.key));
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target.tagName === 'SELECT') return;
  event.preventDefault();
  action[2]();
});

function pointIn(svg, event) {
  const box = svg.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

let drag;
diagram.onpointerdown = (event) => {
  drag = { x: event.clientX, start: view.start, moved: false };
  diagram.setPointerCapture(event.pointerId);
};
diagram.onpointermove = (event) => {
  if (!drag || !(drag.moved ||= Math.abs(event.clientX - drag.x) > 4)) return;
  look(drag.start - ((event.clientX - drag.x) / (width - LEFT)) * view.span);
};
diagram.onpointerup = (event) => {
  if (drag && !drag.moved) select(momentAt(...pointIn(diagram, event)));
  drag = undefined;
};
diagram.onpointercancel = () => (drag = undefined);
diagram.addEventListener('wheel', (event) => {
  event.preventDefault();
  if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) look(view.start + (event.deltaX / width) * view.span);
  else zoom(2 ** (clamp(event.deltaY, -100, 100) / 250), timeAt(pointIn(diagram, event)[0]));
}, { passive: false });

for (const { svg } of CHARTS) {
  svg.onpointerdown = svg.onpointermove = (event) => {
    if (event.buttons) look(((pointIn(svg, event)[0] - LEFT) / (width - LEFT)) * data.end - view.span / 2);
  };
}

byId('filter').append(...data.lanes.map((name, lane) => element('option', { value: lane }, name)));
byId('filter').onchange = (event) => {
  view.onlyLane = Number(event.target.value);
  redraw();
};

function layOut() {
  drawDiagram();
  drawCharts();
  markView();
}
addEventListener('resize', layOut);

document.title = `${data.title} · ticlock lab`;
for (const id of ['title', 'setup', 'about']) byId(id).textContent = data[id];
const [headings, ...figures] = data.table.rows;
byId('figures').append(table('', [headings, ...figures.map((row, n) => [nameOf(data.series[n].lane), ...row.slice(1)])]));

byId('key').append(...data.series.flatMap(({ lane }) => [nameOf(lane), ' ']));

look(data.focus);
const opening = firstAt(view.start);
const firstInView = (test) => seek(opening, 1, (moment) => isInView(moments.time[moment]) && test(moment));
select(['alarm', 'lost', 'resend', 'rollback', 'stall', 'decision', 'wait', 'ran']
  .map((mark) => firstInView((moment) => markOf(moment) === mark))
  .find((moment) => moment !== undefined));
layOut();
document.body.dataset.ready = true;
