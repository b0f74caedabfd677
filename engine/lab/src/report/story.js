// The story that page.rs packed: a column of numbers for each field of its moments and packets.

const TIC = 1e6 / 35;
const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate-raw'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function readColumn(bytes) {
  let at = 0;
  const varint = () => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes[at++];
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  };
  const column = new Float64Array(varint());
  for (let row = 0, value = 0; row < column.length; row++) {
    const zigzag = varint();
    column[row] = value += zigzag & 1 ? -(zigzag + 1) / 2 : zigzag / 2;
  }
  return column;
}

async function readColumns(packed) {
  const read = async ([name, text]) => [name, readColumn(await inflate(text))];
  return Object.fromEntries(await Promise.all(Object.entries(packed).map(read)));
}

const data = JSON.parse(byId('data').textContent);
const [moments, packets, allBytes] =
  await Promise.all([readColumns(data.moments), readColumns(data.packets), inflate(data.bytes)]);
const count = moments.time.length;
let bytesSoFar = 0;
packets.end = packets.size.map((size) => (bytesSoFar += size));

const markOf = (moment) => data.marks[moments.phrase[moment]];
const endOf = (moment) => moments.time[moment] + moments.length[moment];
const bytesOf = (packet) => allBytes.subarray(packets.end[packet] - packets.size[packet], packets.end[packet]);
const formatTime = (time) =>
  time < 1e7 ? `${+(time / 1e3).toFixed(1)} ms` : `${+(time / 1e6).toFixed(4)} s`;

/** The first moment at or after `time`. */
function firstAt(time) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (moments.time[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The nearest moment from `start` on, going by `step`, that passes `test`. */
function seek(start, step, test) {
  for (let moment = start; moment >= 0 && moment < count; moment += step) {
    if (test(moment)) return moment;
  }
}

/** Fills the same blanks as Story::sentence. */
function sentence(moment) {
  const [a, b] = [moments.a[moment], moments.b[moment]];
  const blanks = {
    a,
    b,
    me: data.lanes[moments.lane[moment]],
    other: data.lanes[moments.other[moment]],
    tics: b === a ? 'no commands' : b - a === 1 ? `tic ${a}` : `tics ${a} to ${b - 1}`,
    ms: Math.round(moments.length[moment] / 1e3),
    text: data.texts[moments.text[moment]],
  };
  return data.phrases[moments.phrase[moment]].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

/** A step of 1, 2 or 5 times a power of ten, that cuts `span` into at most `parts`. */
function roundStep(span, parts) {
  const power = 10 ** Math.floor(Math.log10(span / parts));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step * parts >= span);
}

/** Children that are strings become text, so no name can be taken for markup. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** What is being looked at. */
const view = { start: 0, span: data.glimpse, selected: undefined, onlyLane: -1 };

