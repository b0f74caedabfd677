// The files that are dropped on the page or chosen, and the recordings among them.

import { byId, download, element } from 'lab/dom.js';
import { openStage } from './stage.js';
import { Shelf } from './ticlock.js';

const SAMPLE = 'deathmatch.lmp';

let shelf;
/** The recording that was last tried, which may be waiting for a file. */
let chosen;

/** Shows the list of files, with what went wrong if anything did. */
function list(problem = '') {
  const button = (text, onclick) => element('button', { onclick }, text);
  const row = (name, ...buttons) => element('li', {}, element('span', {}, name), ...buttons, button('Remove', () => {
    shelf.remove(name);
    if (name === chosen) chosen = undefined;
    list();
  }));
  byId('files').replaceChildren(
    ...shelf.recordings().map((name) => row(name, button('Watch', () => watch(name)))),
    ...shelf.game_files().map((name) => row(name)),
  );
  byId('shelf-problem').textContent = problem;
  if (!byId('shelf').open) byId('shelf').showModal();
}

export function setLab(lab) {
  shelf = new Shelf(lab);
}

export const openShelf = () => list();

function watch(name) {
  chosen = name;
  try {
    const stage = shelf.watch(name);
    byId('shelf').close();
    openStage(stage, 'theatre');
  } catch (error) {
    list(`${error}`);
  }
}

async function add(files) {
  const [recordings, problems] = [[], []];
  list();
  for (const file of files) {
    try {
      if (file.size > Shelf.capacity()) throw `${file.name} is over the limit of ${Shelf.capacity() >> 20} MB`;
      const bytes = await file.arrayBuffer().catch(() => Promise.reject(`${file.name} cannot be read; if it is a folder, drop the files in it`));
      recordings.push(...shelf.add(file.name, new Uint8Array(bytes)));
    } catch (error) {
      problems.push(error);
    }
  }
  if (recordings.length) chosen = recordings.length === 1 ? recordings[0] : undefined;
  if (chosen && !problems.length) watch(chosen);
  else list(problems.join('\n'));
}

byId('choose').onclick = () => byId('picker').click();
byId('picker').onchange = ({ target }) => {
  add([...target.files]);
  target.value = '';
};
byId('sample').onclick = async () => {
  const reply = await fetch(SAMPLE).catch(() => undefined);
  if (reply?.ok) add([new File([await reply.blob()], SAMPLE)]);
  else list('The sample could not be fetched; check the connection.');
};
byId('save-trace').onclick = () => {
  try {
    download(`${chosen}.trace`, shelf.trace(chosen), 'text/plain');
  } catch (error) {
    list(`${error}`);
  }
};
addEventListener('dragover', (event) => event.dataTransfer.types.includes('Files') && event.preventDefault());
addEventListener('drop', (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  add([...event.dataTransfer.files]);
});
