// Mouse and fingers on the diagram. Moving up and down is left to scroll the page.

import { diagram, momentAt, pixel, timeAt } from 'lab/diagram.js';
import { clamp } from 'lab/dom.js';
import { look, select, view, zoom } from 'lab/view.js';

/** A press that moves less than this many pixels is a click. */
const SLACK = 5;

/** Where each pointer that is down was last seen. */
const pointers = new Map();
let isClick = false;

function pointOf(event) {
  const box = diagram.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

/** The middle of the pointers, and how far apart two of them are. */
function grip() {
  const [first, second = first] = pointers.values();
  return [(first[0] + second[0]) / 2, Math.hypot(first[0] - second[0], first[1] - second[1])];
}

diagram.onpointerdown = (event) => {
  if (!view.story || event.button !== 0) return;
  pointers.set(event.pointerId, pointOf(event));
  isClick = pointers.size === 1;
  diagram.setPointerCapture(event.pointerId);
};

diagram.onpointermove = (event) => {
  const before = pointers.get(event.pointerId);
  if (!before || (isClick && Math.abs(pointOf(event)[0] - before[0]) < SLACK)) return;
  isClick = false;
  const [from, wasApart] = grip();
  pointers.set(event.pointerId, pointOf(event));
  const [to, apart] = grip();
  if (wasApart && apart) zoom(wasApart / apart, timeAt(from));
  look(view.start - (to - from) * pixel());
};

diagram.onpointerup = (event) => {
  if (pointers.delete(event.pointerId) && isClick) select(momentAt(...pointOf(event)));
};

diagram.onpointercancel = (event) => pointers.delete(event.pointerId);

// A touchpad's pinch arrives as the wheel with Ctrl.
diagram.addEventListener('wheel', (event) => {
  const isZoom = event.ctrlKey || event.metaKey;
  if (!view.story || (!isZoom && Math.abs(event.deltaX) <= Math.abs(event.deltaY))) return;
  event.preventDefault();
  if (isZoom) zoom(2 ** (clamp(event.deltaY, -40, 40) / 100), timeAt(pointOf(event)[0]));
  else look(view.start + event.deltaX * pixel());
}, { passive: false });
