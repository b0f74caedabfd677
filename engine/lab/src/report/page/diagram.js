// Places in time the frame, shapes and numbers that diagram.rs made. Only the stretch in view is drawn.

import { byId, clamp, download, formatTime, roundValues } from 'lab/dom.js';
import { LONG, firstAt } from 'lab/story.js';
import { passesFilter, view } from 'lab/view.js';

/** With more moments than this in view, only the notable ones are drawn. */
const MOST_IN_FULL = 5000;
/** Then, of each kind, at most this many. */
const MOST_OF_A_KIND = 1200;
/** With more than this drawn, ordinary packets fade so that the rest can be seen. */
const CROWD = 600;
const PICK_RADIUS = 14;

export const diagram = byId('diagram');
let width = 0;
let drawn = [];
let inFull = true;

/** How many microseconds a pixel stands for. */
export const pixel = () => view.span / (width - view.story.frame.left);
export const timeAt = (x) => view.start + (x - view.story.frame.left) * pixel();
const xOf = (time) => view.story.frame.left + (time - view.start) / pixel();

function shapeOf(moment) {
  const { story } = view;
  return inFull || story.moments.packet[moment] < 0 ? story.phraseOf(moment).shape : story.distantPacket;
}

/** Where a moment's line starts, and how far across and down it goes. */
function lineOf(moment) {
  const { moments, frame } = view.story;
  const { lift, reach } = shapeOf(moment);
  const [y, endY] = [frame.lanes[moments.lane[moment]], frame.lanes[moments.other[moment]]];
  return [xOf(moments.time[moment]), y + lift, (moments.length[moment] / pixel()) * reach[0], (endY - y) * reach[1]];
}

function path(className, moment) {
  const [x, y, across, down] = lineOf(moment).map((value) => value.toFixed(1));
  return `<path class="${className}" d="M${x} ${y}l${across} ${down}${shapeOf(moment).tip}"/>`;
}

/** Keeps the first of each mark in each stretch of each lane. */
function thinned(candidates) {
  const { story } = view;
  const stretch = view.span / (MOST_OF_A_KIND / story.lanes.length);
  const latest = new Map();
  return candidates.filter((moment) => {
    const key = story.phraseOf(moment).mark + story.moments.lane[moment];
    const slot = Math.floor(story.moments.time[moment] / stretch);
    return latest.get(key) !== slot && latest.set(key, slot);
  });
}

const range = (first, end) => Array.from({ length: end - first }, (_, index) => first + index);

function momentsInView() {
  const { story } = view;
  const [first, end] = [story.firstAt(view.start - LONG), story.firstAt(view.start + view.span)];
  inFull = end - first <= MOST_IN_FULL;
  const candidates = inFull
    ? story.longMoments.filter((moment) => moment < first).concat(range(first, end))
    : story.notableMoments.filter((moment) => moment < end);
  const shown = candidates.filter((moment) =>
    story.endOf(moment) >= view.start && passesFilter(moment) && story.phraseOf(moment).seen);
  return inFull || shown.length <= MOST_OF_A_KIND ? shown : thinned(shown);
}

function scale() {
  const { left, height } = view.story.frame;
  return roundValues(view.start, view.start + view.span, width / 110).map((time) => {
    const x = xOf(time).toFixed(1);
    const label = x > left + 26 && x < width - 26 ? formatTime(time) : '';
    return `<path class="grid" d="M${x} 22V${height}"/><text class="scale" x="${x}" y="16">${label}</text>`;
  });
}

function ticNumbers() {
  const { numbers: { time, lane, text, widestPixel }, frame } = view.story;
  return range(firstAt(time, view.start), firstAt(time, view.start + view.span))
    .filter((n) => pixel() <= widestPixel[n])
    .map((n) => [xOf(time[n]).toFixed(1), frame.lanes[lane[n]] + frame.number_drop, text[n]])
    .map(([x, y, label]) => `<text class="number" x="${x}" y="${y}">${label}</text>`);
}

export function drawDiagram() {
  const { story, selected } = view;
  const { frame } = story;
  width = Math.max(diagram.clientWidth, 2 * frame.left);
  drawn = momentsInView().sort((one, other) => shapeOf(one).layer - shapeOf(other).layer);
  byId('hint').textContent = inFull ? '' : 'Only trouble is shown; zoom in for the rest';
  const selection = selected === undefined ? [] :
    [`<path class="now" d="M${xOf(story.moments.time[selected])} 22V${frame.height}"/>`, path('halo', selected)];
  diagram.setAttribute('height', frame.height);
  diagram.classList.toggle('distant', !inFull);
  diagram.classList.toggle('crowded', drawn.length > CROWD);
  diagram.innerHTML = [
    '<rect class="paper" width="100%" height="100%"/>',
    frame.under,
    scale(),
    selection,
    drawn.map((moment) => path(story.phraseOf(moment).mark, moment)),
    inFull ? ticNumbers() : [],
    frame.over,
  ].flat().join('');
}

/** The moment drawn nearest to a point. Badges and trouble win over the plain arrows through them. */
export function momentAt(x, y) {
  let [nearest, least] = [undefined, PICK_RADIUS];
  for (const moment of drawn) {
    const [left, top, across, down] = lineOf(moment);
    const length = across * across + down * down;
    const along = clamp(((x - left) * across + (y - top) * down) / (length || 1), 0, 1);
    const favour = (length ? 0 : 5) + (view.story.phraseOf(moment).notable ? 3 : 0);
    const distance = Math.hypot(left + along * across - x, top + along * down - y) - favour;
    if (distance < least) [nearest, least] = [moment, distance];
  }
  return nearest;
}

export function saveDiagram() {
  const copy = diagram.cloneNode(true);
  for (const node of copy.querySelectorAll('.halo, .now')) node.remove();
  copy.setAttribute('width', width);
  const style = document.createElementNS(copy.namespaceURI, 'style');
  style.textContent = byId('diagram-style').textContent;
  copy.prepend(style);
  download('diagram.svg', new XMLSerializer().serializeToString(copy), 'image/svg+xml');
}
