// A datagram, field by field.

import { aside, element, table } from 'lab/dom.js';

const COMMAND_FIELDS = ['forward', 'side', 'turn, low', 'turn, high', 'buttons', 'cheat'];
const MOST_COMMANDS_LISTED = 12;

/** Cuts a datagram into labelled parts and commands, as docs/protocol.md lays it out. */
function dissect(bytes) {
  const [parts, commands, end] = [[], [], bytes.length - 4];
  let at = 0;
  const take = (length, label) => {
    parts.push([bytes.subarray(at, at + length), label]);
    at += length;
  };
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

export function decoded(story, packet) {
  const [bytes, first] = [story.bytesOf(packet), story.packets.first[packet]];
  const { parts, commands } = story.hasPeerPackets ? dissect(bytes) : { parts: [[bytes, 'payload']], commands: [] };
  const hex = (bytes) => Array.from(bytes.subarray(0, 24), (byte) => byte.toString(16).padStart(2, '0')).join(' ') +
    (bytes.length > 24 ? ' …' : '');
  const chips = element('div', { className: 'bytes' }, ...parts.map(([bytes, label]) =>
    element('span', {}, element('code', {}, hex(bytes)), element('small', {}, label))));
  if (!commands.length || first < 0) return [chips];
  const isSigned = [true, true, false, true, false, false];
  const rows = commands.slice(0, MOST_COMMANDS_LISTED).map((command, index) => [
    first + index * story.ticdup,
    ...command.map((byte, field) => (byte === undefined ? '″' : isSigned[field] ? (byte << 24) >> 24 : byte)),
  ]);
  const notes = [
    rows.some((row) => row.includes('″')) ? '″ is as in the command before, and costs nothing to send. ' : '',
    commands.length > rows.length ? `${commands.length - rows.length} more commands follow.` : '',
  ];
  return [chips, table('commands', [['tic', ...COMMAND_FIELDS], ...rows]), aside(...notes)];
}
