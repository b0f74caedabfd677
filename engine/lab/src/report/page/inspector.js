// The selected moment: its sentence, the peer's counters and ring, and its packet or its neighbours.

import { aside, byId, element, formatTime, table } from 'lab/dom.js';
import { decoded } from 'lab/packet.js';
import { select, view } from 'lab/view.js';

const RING_WITHOUT_BACKUP_TICS = 12;
const NEIGHBOURS_EACH_WAY = 3;

const slot = (tag, state, text) => element(tag, { className: `slot ${state}` }, text);

export const nameOf = (lane) => element('b', { className: `lane-${lane}` }, view.story.lanes[lane]);

/** Classic keeps command n in slot n mod BACKUPTICS. The other modes get a plain window. */
function ringRow(have, gametic, maketic) {
  const { ticdup, backupTics } = view.story;
  const [run, made, held] = [gametic, maketic, have].map((tic) => Math.floor(tic / ticdup));
  const slots = backupTics ?? RING_WITHOUT_BACKUP_TICS;
  const end = backupTics ? Math.max(held, made) : run - 2 + slots;
  return Array.from({ length: slots }, (_, index) => {
    const command = backupTics ? end - 1 - ((((end - 1 - index) % slots) + slots) % slots) : end - slots + index;
    const state = command < run ? 'spent' : command < held ? 'held' : command < made ? 'lacking' : '';
    return command < 0 || !state ? slot('td', '', '·') : slot('td', state, command * ticdup);
  });
}

function counters(moment) {
  const { moments, lanes, backupTics } = view.story;
  const counter = (name, meaning) => element('span', { className: 'counter' },
    element('code', {}, name), element('b', { id: name }, moments[name][moment]), element('small', {}, meaning));
  const rows = lanes.flatMap((_, lane) => {
    const have = moments[`nettics${lane}`][moment];
    return have < 0 ? [] : [[nameOf(lane), have, ...ringRow(have, moments.gametic[moment], moments.maketic[moment])]];
  });
  const ring = table('ring', [['', element('code', {}, 'nettics'), backupTics ? 'the backup ring' : 'commands by tic'], ...rows]);
  Object.assign(ring.rows[0].cells[2], { colSpan: 32, className: 'label' });
  return [
    counter('gametic', 'next to run'),
    counter('maketic', 'next to make'),
    ring,
    aside(slot('span', 'spent', 'run'), ' ', slot('span', 'held', 'in hand'), ' ', slot('span', 'lacking', 'missing'),
      ' ', element('code', {}, 'nettics'), ' is the first tic not in hand. A tic can run for good once every row has it.'),
  ];
}

/** What the same peer did just before and after. */
function nearby(moment) {
  const { story } = view;
  const list = [moment];
  const sameLane = (other) => story.moments.lane[other] === story.moments.lane[moment];
  for (let more = 0; more < NEIGHBOURS_EACH_WAY; more++) {
    const [before, after] = [story.seek(list[0] - 1, -1, sameLane), story.seek(list.at(-1) + 1, 1, sameLane)];
    if (before !== undefined) list.unshift(before);
    if (after !== undefined) list.push(after);
  }
  return element('div', { className: 'nearby' }, ...list.map((other) => element('button',
    { className: other === moment ? 'chosen' : '', onclick: () => select(other) },
    `${formatTime(story.moments.time[other])} · ${story.sentence(other)}`)));
}

/** A pane with no contents is hidden. */
function fill(id, title, contents) {
  byId(`${id}-title`).replaceChildren(...title);
  byId(id).replaceChildren(...contents);
  byId(id).parentElement.hidden = contents.length === 0;
}

export function inspect() {
  const { story, selected } = view;
  const { moments, packets } = story;
  byId('panes').hidden = selected === undefined;
  byId('when').textContent = formatTime(moments.time[selected] ?? 0);
  byId('sentence').textContent = selected === undefined ? 'Nothing happened.' : story.sentence(selected);
  if (selected === undefined) return;

  const [facts, packet] = [story.details.get(selected), moments.packet[selected]];
  byId('facts').replaceChildren(...(facts ? [table('ruled', facts)] : []));
  fill('counters', ['Inside ', nameOf(moments.lane[selected])], moments.gametic[selected] < 0 ? [] : counters(selected));
  if (packet < 0) {
    fill('detail', ['Before and after'], [nearby(selected)]);
  } else {
    const route = [nameOf(packets.from[packet]), ' to ', nameOf(packets.to[packet])];
    fill('detail', [`The packet: ${packets.size[packet]} bytes from `, ...route], decoded(story, packet));
  }
}
