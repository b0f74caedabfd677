// Each player's screen at the selected moment.

import { byId, element, oncePerFrame } from 'lab/dom.js';
import { nameOf } from 'lab/inspector.js';
import { select, view } from 'lab/view.js';

let run;
/** While the match plays: when it would have begun on the page's clock, and the moment last shown. */
let playing;

export function setRun(next, names) {
  run = next;
  // Through one player's eyes, machines that agree draw one picture.
  const others = run.plays_doom() ? names.slice(0, run.players()).map((name) => `All as ${name} sees`) : [];
  const chosen = Math.max(0, byId('eyes').selectedIndex);
  byId('eyes').replaceChildren(...['Their screens', ...others].map((text, index) =>
    element('option', { value: index - 1, selected: index === chosen }, text)));
}

/** Gives `canvas` the picture's size and pixels, and frees the picture. */
export function paint(canvas, picture) {
  const { width } = picture;
  const image = new ImageData(picture.into_bytes(), width);
  if (canvas.width !== width || canvas.height !== image.height) Object.assign(canvas, { width, height: image.height });
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

function screen(lane) {
  const eyes = Number(byId('eyes').value);
  const picture = run.plays_doom()
    ? paint(element('canvas', {}), run.picture(lane, eyes < 0 ? lane : eyes))
    : element('div', { innerHTML: run.sketch(lane) });
  Object.assign(picture, { role: 'img', ariaLabel: `The screen of ${view.story.lanes[lane]}` });
  return element('figure', {}, picture, element('figcaption', {}, nameOf(lane), element('small', {}, run.caption(lane))));
}

const draw = oncePerFrame(() => {
  const [players, screens] = [run.players(), byId('screens')];
  const columns = players > 4 ? Math.ceil(players / 2) : players;
  run.go_to(view.story.moments.time[view.selected]);
  screens.style.setProperty('--columns', columns);
  screens.style.setProperty('--large-columns', players > 2 ? 2 : 1);
  screens.replaceChildren(...Array.from({ length: players }, (_, lane) => screen(lane)));
  performance.mark('screens drawn');
});

/** Any other change of the selection stops it. */
function play(own) {
  if (playing !== own) return;
  const moment = view.story.firstAt((performance.now() - own.began) * 1e3);
  if (view.selected !== own.moment || moment >= view.story.count) {
    togglePlaying();
  } else {
    select((own.moment = Math.max(moment, own.moment)));
    requestAnimationFrame(() => play(own));
  }
}

function togglePlaying() {
  const { selected, story } = view;
  playing = playing ? undefined : { began: performance.now() - story.moments.time[selected] / 1e3, moment: selected };
  byId('play').textContent = playing ? 'Stop' : 'Play';
  byId('sentence').ariaLive = playing ? 'off' : 'polite';
  if (playing) play(playing);
}

view.addEventListener('select', draw);
byId('eyes').onchange = draw;
byId('play').onclick = togglePlaying;
