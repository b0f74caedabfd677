// The page as a whole: it shows a story, and takes the keys and buttons.

import 'lab/gestures.js';
import { drawCharts, markView } from 'lab/charts.js';
import { drawDiagram, saveDiagram } from 'lab/diagram.js';
import { byId, element, oncePerFrame } from 'lab/dom.js';
import { inspect, nameOf } from 'lab/inspector.js';
import { look, select, step, view, zoom } from 'lab/view.js';

const isNotable = (moment) => view.story.phraseOf(moment).notable;

/** Each has its button's id if any, its keys, and what it does. */
const ACTIONS = [
  ['previous', ['ArrowLeft'], () => step(-1)],
  ['next', ['ArrowRight'], () => step(1)],
  ['previous-notable', ['p', 'P'], () => step(-1, isNotable)],
  ['next-notable', ['n', 'N'], () => step(1, isNotable)],
  ['', ['Shift+ArrowLeft'], () => look(view.start - view.span / 4)],
  ['', ['Shift+ArrowRight'], () => look(view.start + view.span / 4)],
  ['zoom-out', ['-'], () => zoom(2)],
  ['zoom-in', ['+', '='], () => zoom(0.5)],
  ['zoom-all', ['0'], () => look(0, view.story.end)],
  ['', ['o', 'O'], () => goTo({})],
  ['export', [], saveDiagram],
];

const KEYS = [
  ['← →', 'The previous or next event. Or click a mark.'],
  ['P N', 'The previous or next trouble: what a good network would not do.'],
  ['Shift ← →', 'Earlier or later. Or drag.'],
  ['− +', 'Zoom. Or pinch, or scroll with Ctrl.'],
  ['0', 'The whole match.'],
  ['O', 'Back to the event that the page opens at.'],
];

/** Shows a place, as address.js has it. One with no time is the story's own event. */
export function goTo({ time, nth = 0, span }) {
  const { story } = view;
  const wanted = span ?? story.glimpse;
  if (time === undefined) {
    // The event must not be under the names.
    look(Math.min(story.focus, (story.moments.time[story.opening] ?? Infinity) - wanted / 20), wanted);
    select(story.opening ?? undefined);
  } else if (story.count > 0) {
    const first = Math.min(story.firstAt(time), story.count - 1);
    const moment = story.moments.time[first + nth] === time ? first + nth : first;
    look(story.moments.time[moment] - wanted / 3, wanted);
    select(moment);
  }
}

function markup(tag, innerHTML, ...children) {
  return element(tag, { innerHTML }, ...children);
}

const meaning = (term, text) => element('div', {}, term, element('dd', {}, text));

export function show(story, place) {
  const onlyLane = view.onlyLane < story.lanes.length ? view.onlyLane : -1;
  Object.assign(view, { story, onlyLane, selected: undefined });
  document.title = `${story.title} · ticlock lab`;
  for (const id of ['title', 'setup', 'about', 'summary', 'question', 'answer']) byId(id).textContent = story[id];
  byId('exercise').hidden = !story.question;
  byId('figures').innerHTML = story.figures;
  byId('legend').replaceChildren(...story.legend.map((mark) => markup('li', mark.picture, mark.name)));
  byId('marks').replaceChildren(...story.legend.map((mark) => meaning(markup('dt', mark.picture, mark.name), mark.meaning)));
  byId('key').replaceChildren(...story.series.map(({ lane }) => nameOf(lane)));
  byId('filter').replaceChildren(...['everybody', ...story.lanes].map((name, index) =>
    element('option', { value: index - 1, selected: index - 1 === onlyLane }, name)));
  goTo(place);
  if (view.selected === undefined) inspect();
  layOut();
  document.body.dataset.ready = true;
}

function drawStretch() {
  drawDiagram();
  markView();
}

function layOut() {
  drawCharts();
  drawStretch();
}

view.addEventListener('move', oncePerFrame(drawStretch));
view.addEventListener('select', inspect);
new ResizeObserver(oncePerFrame(() => view.story && layOut())).observe(byId('sequence'));

for (const [id, , act] of ACTIONS.filter(([id]) => id)) byId(id).onclick = () => view.story && act();
addEventListener('keydown', (event) => {
  const key = event.shiftKey && event.key.startsWith('Arrow') ? `Shift+${event.key}` : event.key;
  const action = ACTIONS.find(([, keys]) => keys.includes(key));
  const isTaken = event.ctrlKey || event.metaKey || event.altKey ||
    event.target.closest?.('input, select, textarea, dialog, .scrolls[tabindex]');
  if (!action || isTaken || !view.story) return;
  event.preventDefault();
  action[2]();
});
byId('filter').onchange = (event) => {
  view.onlyLane = Number(event.target.value);
  look(view.start);
};
byId('keys').append(...KEYS.map(([keys, text]) =>
  meaning(element('dt', {}, ...keys.split(' ').map((key) => element('kbd', {}, key))), text)));
