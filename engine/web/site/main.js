// The site: the address names a scenario, which is played here and shown as a report shows it.

import { currentPlace, readAddress, setScenario } from 'lab/address.js';
import { byId, element, notify, oncePerFrame } from 'lab/dom.js';
import { Story } from 'lab/story.js';
import { view } from 'lab/view.js';
import { show } from 'lab/viewer.js';
import { showKnobs } from './knobs.js';
import { setRun } from './screens.js';
import { openShelf, setLab } from './shelf.js';
import { openStage } from './stage.js';
import loadEngine, { Lab } from './ticlock.js';

/** The keys of the address that name a scenario file. All its others are knobs. */
const FILE_KEYS = ['lesson', 'toml'];

await loadEngine({ module_or_path: 'ticlock_bg.wasm' }).catch((error) => {
  notify(`The lab could not be loaded (${error}). It needs WebAssembly, and a web server: it cannot run from a file.`);
  throw error;
});
const lab = new Lab();
setLab(lab);
const lessons = JSON.parse(Lab.lessons());
const firstLesson = () => new URLSearchParams({ lesson: lessons[0].name });

/** What is on show: its part of the address, and its run. */
let shown;
/** What was last asked for, which may still be on its way. */
let wanted;

const sourceOf = (scenario) => scenario.get('toml') ?? Lab.source_of(scenario.get('lesson') ?? lessons[0].name);
const knobsOf = (scenario) => [...scenario].filter(([key]) => !FILE_KEYS.includes(key));

/** It throws, and changes nothing, if the scenario cannot be played. */
async function open(scenario, place) {
  const knobs = knobsOf(scenario);
  const run = lab.run(sourceOf(scenario), knobs.map(([key]) => key), knobs.map(([, value]) => value));
  wanted = scenario;
  const story = await Story.unpack(run.take_story());
  if (wanted !== scenario) return run.free();
  shown?.run.free();
  shown = { scenario, run };
  setScenario(scenario);
  setRun(run, story.lanes);
  showControls();
  notify();
  return show(story, place);
}

function showControls() {
  const { scenario, run } = shown;
  showKnobs(JSON.parse(run.knobs()), turn);
  byId('reset').disabled = knobsOf(scenario).length === 0;
  byId('take-seat').hidden = !run.plays_doom();
  byId('lesson').value = scenario.has('toml') ? '' : (scenario.get('lesson') ?? lessons[0].name);
}

/** A slider reports many values while one is being played, of which only the last matters. */
const turned = new Map();
const rerun = oncePerFrame(() => {
  const scenario = new URLSearchParams(wanted);
  for (const [key, value] of turned) scenario.set(key, value);
  turned.clear();
  const place = view.selected === view.story.opening ? { span: view.span } : currentPlace();
  open(scenario, place).catch((error) => {
    notify(`That cannot be played: ${error}.`);
    wanted = shown.scenario;
    showControls();
  });
});

function turn(key, value) {
  turned.set(key, value);
  rerun();
}

async function followAddress() {
  const { scenario, place } = readAddress();
  try {
    await open(scenario.size ? scenario : firstLesson(), place);
  } catch (error) {
    if (!shown) await open(firstLesson(), {});
    notify(`The link cannot be followed: ${error}.`);
  }
}

/** This adds to the history, which turning a knob does not. */
function visit(scenario) {
  location.hash = new URLSearchParams(scenario);
}

function stepLesson(direction) {
  const index = lessons.findIndex(({ name }) => name === byId('lesson').value);
  visit({ lesson: lessons.at((index + direction) % lessons.length).name });
}

byId('lesson').append(
  ...lessons.map(({ name, title }, index) => element('option', { value: name }, `${index + 1}. ${title}`)),
  element('option', { value: '', hidden: true }, 'Your own scenario'),
);
byId('lesson').onchange = (event) => visit({ lesson: event.target.value });
byId('previous-lesson').onclick = () => stepLesson(-1);
byId('next-lesson').onclick = () => stepLesson(1);
byId('reset').onclick = () => visit([...shown.scenario].filter(([key]) => FILE_KEYS.includes(key)));
byId('open-theatre').onclick = openShelf;
byId('take-seat').onclick = () => {
  try {
    openStage(shown.run.take_seat(), 'seat');
  } catch (error) {
    notify(`You cannot take a seat: ${error}.`);
  }
};
byId('edit').onclick = () => {
  byId('source').value = sourceOf(shown.scenario);
  byId('editor-problem').textContent = '';
  byId('editor').showModal();
};
byId('run-source').onclick = () =>
  open(new URLSearchParams({ toml: byId('source').value }), {}).then(
    () => byId('editor').close(),
    (error) => byId('editor-problem').replaceChildren(`${error}`),
  );

addEventListener('hashchange', followAddress);
await followAddress();
