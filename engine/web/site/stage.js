// The game itself, filling the window: frames out, and keys, mouse and buttons in.

import { byId } from 'lab/dom.js';
import { paint } from './screens.js';
import { playSound } from './sound.js';

/** One thread draws every pixel, so a larger window is drawn smaller and stretched. */
const MOST_PIXELS = 1280 * 720;
const MOUSE_BUTTONS = ['mouse-left', 'mouse-middle', 'mouse-right'];
/** These stay the browser's: to close the stage, reach its buttons, reload, fill the screen and debug. */
const BROWSER_KEYS = ['Escape', 'Tab', 'F5', 'F11', 'F12'];

const [dialog, canvas] = [byId('stage'), byId('canvas')];
let stage;

/** `kind` chooses the buttons: `seat` or `theatre`. */
export function openStage(next, kind) {
  stage?.free();
  stage = next;
  for (const tools of dialog.querySelectorAll('[data-for]')) tools.hidden = tools.dataset.for !== kind;
  if (!dialog.open) dialog.showModal();
  canvas.focus();
  frame(next);
}

function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function frame(own) {
  if (stage !== own) return;
  const [width, height] = [canvas.clientWidth, Math.min(canvas.clientHeight, canvas.clientWidth)];
  const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  try {
    paint(canvas, stage.frame(width * scale, height * scale));
  } catch (error) {
    setText('stage-problem', `It cannot go on: ${error}.`);
    return;
  }
  if (byId('sound').checked) playSound(stage);
  setText('news', stage.news() ?? byId('news').textContent);
  setText('trace-line', stage.trace_line() ?? '');
  setText('stage-problem', stage.warnings().join('\n'));
  if (isCaptured() && !stage.wants_mouse()) document.exitPointerLock();
  requestAnimationFrame(() => frame(own));
}

dialog.onclose = () => {
  if (dialog.open) return;
  document.exitPointerLock?.();
  stage?.free();
  stage = undefined;
};

function takeKey(event) {
  const isDown = event.type === 'keydown';
  const worksButton = event.target !== canvas && ['Space', 'Enter'].includes(event.code);
  if (!stage || BROWSER_KEYS.includes(event.code) || event.metaKey || worksButton) return;
  const isKnown = stage.key(event.code, isDown, event.repeat);
  if (isDown && [...event.key].length === 1) stage.typed(event.key);
  if (isKnown) event.preventDefault();
}
dialog.onkeydown = takeKey;
dialog.onkeyup = takeKey;
addEventListener('blur', () => stage?.lose_focus());

const isCaptured = () => document.pointerLockElement === canvas;

function point(event) {
  const box = canvas.getBoundingClientRect();
  const scale = Math.min(box.width / canvas.width, box.height / canvas.height);
  const share = (at, from, side, pixels) => 0.5 + (at - from - side / 2) / (pixels * scale);
  stage?.pointer(share(event.clientX, box.left, box.width, canvas.width), share(event.clientY, box.top, box.height, canvas.height));
}

/** Lets go of a button on the game's behalf when the press ends, wherever and however it does. */
function hold(code, event) {
  stage?.key(code, true, false);
  if (!isCaptured()) event.target.setPointerCapture(event.pointerId);
  const ended = new AbortController();
  for (const type of ['pointerup', 'pointercancel']) {
    addEventListener(type, ({ pointerId }) => {
      if (pointerId !== event.pointerId) return;
      stage?.key(code, false, false);
      ended.abort();
    }, { signal: ended.signal });
  }
}

canvas.onpointermove = (event) => (isCaptured() ? stage?.motion(event.movementX, event.movementY) : point(event));
canvas.onpointerdown = (event) => {
  if (!isCaptured()) point(event);
  hold(MOUSE_BUTTONS[event.button] ?? '', event);
  // A browser refuses for a moment after Escape, and the next click asks again.
  if (event.pointerType === 'mouse' && stage?.wants_mouse()) canvas.requestPointerLock()?.catch(() => {});
};
canvas.oncontextmenu = (event) => event.preventDefault();
canvas.onwheel = (event) => {
  event.preventDefault();
  if (event.deltaY) stage?.key(event.deltaY < 0 ? 'wheel-up' : 'wheel-down', true, false);
};

for (const button of dialog.querySelectorAll('[data-key], [data-type]')) {
  const { key, type } = button.dataset;
  button.onpointerdown = (event) => key && hold(key, event);
  // The picture keeps the keyboard.
  button.onmousedown = (event) => event.preventDefault();
  button.onclick = (event) => {
    const isByKeyboard = event.detail === 0;
    if (type) stage?.typed(type);
    else if (isByKeyboard) for (const isDown of [true, false]) stage?.key(key, isDown, false);
  };
}
