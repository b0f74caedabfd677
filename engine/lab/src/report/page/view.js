// What is being looked at, and the ways to move it. Others learn of changes through `view`'s events.

import { clamp } from 'lab/dom.js';

const SHORTEST_SPAN = 20e3;

/** It raises `move` when the stretch changes, and `select` when the moment does. */
export const view = Object.assign(new EventTarget(), {
  story: undefined,
  start: 0,
  span: 0,
  selected: undefined,
  /** Whose packets to show, or -1 for everybody's. */
  onlyLane: -1,
});

const timeOf = (moment) => view.story.moments.time[moment];
const isInView = (time) => time >= view.start && time <= view.start + view.span;
const allowedSpan = (span) => clamp(span, SHORTEST_SPAN, view.story.end);

export function look(start, span = view.span) {
  view.span = allowedSpan(span);
  view.start = clamp(start, 0, view.story.end - view.span);
  view.dispatchEvent(new Event('move'));
}

/** The time `pivot` stays where it is on the screen. */
export function zoom(factor, pivot) {
  const fixed = pivot ?? (isInView(timeOf(view.selected)) ? timeOf(view.selected) : view.start + view.span / 2);
  const span = allowedSpan(view.span * factor);
  look(fixed - ((fixed - view.start) / view.span) * span, span);
}

export function select(moment) {
  if (moment === undefined) return;
  view.selected = moment;
  const isVisible = view.story.endOf(moment) >= view.start && timeOf(moment) < view.start + view.span * 0.97;
  look(isVisible ? view.start : timeOf(moment) - view.span / 3);
  view.dispatchEvent(new Event('select'));
}

export function passesFilter(moment) {
  const { packet, lane, other } = view.story.moments;
  return packet[moment] < 0 || [-1, lane[moment], other[moment]].includes(view.onlyLane);
}

/** Goes on from the selection or, if that has been left behind, from the edge of the view. */
export function step(direction, test = () => true) {
  const { story, selected } = view;
  const isNear = timeOf(selected) <= view.start + view.span && story.endOf(selected) >= view.start;
  const start = isNear ? selected + direction : Math.min(story.firstAt(view.start), story.count - 1);
  select(story.seek(start, direction, (moment) => test(moment) && passesFilter(moment)));
}
