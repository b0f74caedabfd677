// Speed and input delay over the whole match, with the diagram's stretch marked on each.

import { byId, clamp, roundValues } from 'lab/dom.js';
import { look, view } from 'lab/view.js';

const HEIGHT = 124;
const FLOOR = 104;
const LEFT = 44;
/** Which field of a series' points each shows, and the bounds of its scale's top. */
const CHARTS = [
  { svg: byId('speed'), field: 2, least: 40, most: 60 },
  { svg: byId('delay'), field: 3, least: 20, most: Infinity },
];

const width = () => Math.max(CHARTS[0].svg.clientWidth, 2 * LEFT);
const xOf = (time, right) => LEFT + (time / (view.story.end || 1)) * (right - LEFT);

export function drawCharts() {
  const [{ series, end }, right] = [view.story, width()];
  for (const { svg, field, least, most } of CHARTS) {
    const values = series.flatMap(({ points }) => points.map((point) => point[field]));
    const levels = roundValues(0, clamp(Math.max(...values), least, most), 4);
    const yOf = (value) => FLOOR - Math.min(value / levels.at(-1), 1) * (FLOOR - 8);
    const times = roundValues(0, end || 1, right / 90).filter((time) => xOf(time, right) < right - 20);
    const ends = (point) => [0, 1].map((side) => `${xOf(point[side], right).toFixed(1)},${yOf(point[field]).toFixed(1)}`);
    svg.setAttribute('height', HEIGHT);
    svg.innerHTML = [
      levels.map((level) => `<path class="grid" d="M${LEFT} ${yOf(level)}H${right}"/>
        <text class="scale" x="${LEFT - 20}" y="${yOf(level) + 4}">${level}</text>`),
      times.map((time) => `<text class="scale" x="${xOf(time, right)}" y="${HEIGHT - 4}">${time / 1e6} s</text>`),
      series.map(({ lane, points }) => `<polyline class="line lane-${lane}" points="${points.flatMap(ends).join(' ')}"/>`),
      `<rect class="window" y="4" height="${FLOOR - 4}"/>`,
    ].flat().join('');
  }
}

export function markView() {
  const right = width();
  for (const marker of document.querySelectorAll('.window')) {
    marker.setAttribute('x', xOf(view.start, right));
    marker.setAttribute('width', Math.max(2, xOf(view.span, right) - LEFT));
  }
}

for (const { svg } of CHARTS) {
  const goThere = (event) => {
    const x = event.clientX - svg.getBoundingClientRect().left;
    if (view.story) look(((x - LEFT) / (width() - LEFT)) * view.story.end - view.span / 2);
  };
  svg.onclick = goThere;
  svg.onpointermove = (event) => event.buttons && event.pointerType === 'mouse' && goThere(event);
}
