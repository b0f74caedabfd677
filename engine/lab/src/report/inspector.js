// The selected moment: its sentence, the peer's counters and ring, and its packet decoded.

const COMMAND_FIELDS = ['forward', 'side', 'turn, low', 'turn, high', 'buttons', 'cheat'];
const RING_WITHOUT_BACKUP_TICS = 12;
const MOST_COMMANDS_LISTED = 12;

const aside = (...children) => element('p', { className: 'aside' }, ...children);
const slot = (tag, state, text) => element(tag, { className: `slot ${state}` }, text);

function table(className, [headings, ...rows]) {
  const row = (tag, cells) =>
    element('tr', {}, ...cells.map((cell) => (cell.tagName === 'TD' ? cell : element(tag, {}, cell))));
  return element('table', { className }, row('th', headings), ...rows.map((cells) => row('td', cells)));
}

function nameOf(lane) {
  return element('b', { style: `color: ${data.colours[lane]}` }, data.lanes[lane]);
}

/** Classic keeps command n in slot n mod BACKUPTICS. The other modes get a plain window. */
function ringRow(have, gametic, maketic) {
  const [run, made, held] = [gametic, maketic, have].map((tic) => Math.floor(tic / data.ticdup));
  const slots = data.backupTics ?? RING_WITHOUT_BACKUP_TICS;
  const end = data.backupTics ? Math.max(held, made) : run - 2 + slots;
  return Array.from({ length: slots }, (_, index) => {
    const command = data.backupTics ? end - 1 - ((((end - 1 - index) % slots) + slots) % slots) : end - slots + index;
    const state = command < run ? 'spent' : command < held ? 'held' : command < made ? 'lacking' : '';
    return command < 0 || !state ? slot('td', '', '·') : slot('td', state, command * data.ticdup);
  });
}

function counters(moment) {
  const [gametic, maketic] = [moments.gametic[moment], moments.maketic[moment]];
  if (data.hasServer) return [aside('A server and its clients have no lockstep counters: nobody waits for a tic.')];
  if (gametic < 0) return [aside('Its counters are not known at this moment.')];
  const counter = (name, value, meaning) => element('span', { className: 'counter' },
    element('code', {}, name), element('b', { id: name }, value), element('small', {}, meaning));
  const rows = data.lanes.flatMap((_, lane) => {
    const have = moments[`nettics${lane}`][moment];
    return have < 0 ? [] : [[nameOf(lane), have, ...ringRow(have, gametic, maketic)]];
  });
  const ring = table('ring', [['', element('code', {}, 'nettics'), data.backupTics ? 'the backup ring' : 'commands by tic'], ...rows]);
  Object.assign(ring.rows[0].cells[2], { colSpan: 32, style: 'text-align: left' });
  return [
    counter('gametic', gametic, 'next to run'),
    counter('maketic', maketic, 'next to make'),
    ring,
    aside(slot('span', 'spent', 'run'), ' ', slot('span', 'held', 'in hand'), ' ', slot('span', 'lacking', 'missing'),
      ' A tic can run for good once it is in hand in every row.'),
  ];
}

/** Cuts a datagram into labelled parts and commands, as docs/protocol.md lays it out. */
function dissect(bytes) {
  if (data.hasServer) {
    return { parts: [[bytes.subarray(0, -2), 'header and contents'], [bytes.subarray(-2), 'CRC']], commands: [] };
  }
  const [parts, commands, end] = [[], [], bytes.length - 4];
  let at = 0;
  const take = (length, label) => parts.push([bytes.subarray(at, (at += length)), label]);
  const short = () => bytes[at] | (bytes[at + 1] << 8);
  const kind = ['classic', 'lockstep', 'control', 'lobby'][bytes[0] >> 6];
  take(kind === 'lobby' ? 1 : 2, `${kind} header`);
  if (kind !== 'lobby' && bytes[1] & 0x80) {
    take(6, `checksum after ${short()} tics`);
    take(6, 'timing');
  }
  if (kind === 'classic') {
    take(2, `first tic ${short()}`);
    const asks = bytes[at] & 0x80;
    take(1, `count ${bytes[at] & 0x7f}`);
    if (asks) take(2, `retransmit from ${short()}`);
    for (let next = at; next < end; next += COMMAND_FIELDS.length) {
      commands.push(COMMAND_FIELDS.map((_, field) => bytes[next + field]));
    }
  } else if (kind === 'lockstep') {
    take(2, `first tic ${short()}`);
    take(2, `has yours before ${short()}`);
    for (let next = at; next < end; ) {
      const mask = bytes[next++];
      commands.push(COMMAND_FIELDS.map((_, field) => ((mask >> field) & 1 ? bytes[next++] : undefined)));
    }
  }
  if (at < end) take(end - at, commands.length ? 'commands' : 'message');
  take(4, 'keyed CRC');
  return { parts, commands };
}

function decoded(packet) {
  const { parts, commands } = dissect(bytesOf(packet));
  const hex = (bytes) => Array.from(bytes.subarray(0, 24), (byte) => byte.toString(16).padStart(2, '0')).join(' ') +
    (bytes.length > 24 ? ' …' : '');
  const chips = element('div', { className: 'bytes' }, ...parts.map(([bytes, label]) =>
    element('span', {}, element('code', {}, hex(bytes)), element('small', {}, label))));
  if (!commands.length || packets.first[packet] < 0) return [chips];
  const isSigned = [true, true, false, true, false, false];
  const rows = commands.slice(0, MOST_COMMANDS_LISTED).map((command, index) => [
    packets.first[packet] + index * data.ticdup,
    ...command.map((byte, field) => (byte === undefined ? '″' : isSigned[field] ? (byte << 24) >> 24 : byte)),
  ]);
  const notes = [
    rows.some((row) => row.includes('″')) ? '″ is as in the command before, and costs nothing to send. ' : '',
    commands.length > rows.length ? `${commands.length - rows.length} more commands follow.` : '',
  ];
  return [chips, table('commands', [['tic', ...COMMAND_FIELDS], ...rows]), aside(...notes)];
}

/** What the same peer did just before and after. */
function nearby(moment) {
  const list = [moment];
  const sameLane = (other) => moments.lane[other] === moments.lane[moment];
  for (let more = 0; more < 3; more++) {
    const [before, after] = [seek(list[0] - 1, -1, sameLane), seek(list.at(-1) + 1, 1, sameLane)];
    if (before !== undefined) list.unshift(before);
    if (after !== undefined) list.push(after);
  }
  return element('ul', { className: 'nearby' }, ...list.map((other) => element('li',
    { className: other === moment ? 'chosen' : '', onclick: () => select(other) },
    `${formatTime(moments.time[other])} · ${sentence(other)}`)));
}

function inspect(moment) {
  const packet = moments.packet[moment];
  byId('when').textContent = formatTime(moments.time[moment]);
  byId('sentence').textContent = sentence(moment);
  byId('counters-title').replaceChildren('Inside ', nameOf(moments.lane[moment]));
  byId('counters').replaceChildren(...counters(moment));
  byId('detail-title').replaceChildren(...(packet < 0 ? ['Before and after'] :
    [`The packet: ${packets.size[packet]} bytes from `, nameOf(packets.from[packet]), ' to ', nameOf(packets.to[packet])]));
  byId('detail').replaceChildren(...(packet < 0 ? [nearby(moment)] : decoded(packet)));
}

