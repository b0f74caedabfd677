// The part of the page's address after the #, which holds the scenario and the selected moment.

import { view } from 'lab/view.js';

/** The time in ms, which of the events at that time it is, and the ms in view. */
const PLACE_KEYS = ['at', 'nth', 'span'];
/** Browsers refuse to have the address changed many times a second. */
const WRITE_DELAY_MS = 120;

let scenario = new URLSearchParams();
let timer;

/** The address's scenario, and its place in the story. What it leaves out or garbles is undefined. */
export function readAddress() {
  clearTimeout(timer);
  const named = new URLSearchParams(location.hash.slice(1));
  const [at, nth, span] = PLACE_KEYS.map((key) => {
    const value = Number.parseFloat(named.get(key));
    named.delete(key);
    return value >= 0 ? value : undefined;
  });
  const micros = (ms) => ms && Math.round(ms * 1e3);
  return { scenario: named, place: { time: micros(at), nth, span: micros(span) } };
}

/** Where the view is, in the form that `readAddress` gives. */
export function currentPlace() {
  const time = view.story.moments.time[view.selected];
  return { time, nth: view.selected - view.story.firstAt(time), span: view.span };
}

export function currentLink() {
  const [named, { time, nth, span }] = [new URLSearchParams(scenario), currentPlace()];
  if (time !== undefined) named.set('at', time / 1e3);
  if (nth > 0) named.set('nth', nth);
  if (span !== view.story.glimpse) named.set('span', Math.round(span / 1e3));
  return new URL(`#${named}`, location.href).href;
}

export function setScenario(named) {
  scenario = named;
}

view.addEventListener('move', () => {
  clearTimeout(timer);
  // Somebody may have gone to another address, whose event has yet to come.
  const before = location.href;
  timer = setTimeout(() => location.href === before && history.replaceState(null, '', currentLink()), WRITE_DELAY_MS);
});
