// The story that data.rs packed: a column of numbers for each field of its moments and packets.

/** Anything that lasts longer is kept in a list, so that the rest can be found by their start. */
export const LONG = 300e3;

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

/** The first of `times`, which are in order, that is at or after `time`. */
export function firstAt(times, time) {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** It has every field of the data. A moment or a packet is its index. */
export class Story {
  static async unpack(json) {
    const data = JSON.parse(json);
    const [moments, packets, numbers, bytes, words] = await Promise.all([
      ...[data.moments, data.packets, data.numbers].map(readColumns),
      ...[data.bytes, data.words].map(inflate),
    ]);
    return new Story({ ...data, moments, packets, numbers, bytes }, JSON.parse(new TextDecoder().decode(words)));
  }

  constructor(data, words) {
    Object.assign(this, data, { texts: words.texts, details: new Map(words.details) });
    this.numbers.text = words.numbers;
    let bytesSoFar = 0;
    this.packets.end = this.packets.size.map((size) => (bytesSoFar += size));
    this.count = this.moments.time.length;
    [this.longMoments, this.notableMoments] = [[], []];
    for (let moment = 0; moment < this.count; moment++) {
      if (this.moments.length[moment] > LONG) this.longMoments.push(moment);
      if (this.phraseOf(moment).notable) this.notableMoments.push(moment);
    }
  }

  phraseOf(moment) {
    return this.phrases[this.moments.phrase[moment]];
  }

  endOf(moment) {
    return this.moments.time[moment] + this.moments.length[moment];
  }

  bytesOf(packet) {
    const end = this.packets.end[packet];
    return this.bytes.subarray(end - this.packets.size[packet], end);
  }

  firstAt(time) {
    return firstAt(this.moments.time, time);
  }

  /** The nearest moment from `start` on, going by `step`, that passes `test`. */
  seek(start, step, test) {
    for (let moment = start; moment >= 0 && moment < this.count; moment += step) {
      if (test(moment)) return moment;
    }
    return undefined;
  }

  /** Fills the same blanks as Story::sentence. */
  sentence(moment) {
    const { moments, lanes } = this;
    const [a, b] = [moments.a[moment], moments.b[moment]];
    const blanks = {
      a,
      b,
      me: lanes[moments.lane[moment]],
      other: lanes[moments.other[moment]],
      tics: b === a ? 'no commands' : b - a === 1 ? `tic ${a}` : `tics ${a} to ${b - 1}`,
      ms: Math.round(moments.length[moment] / 1e3),
      text: this.texts[moments.text[moment]],
    };
    return this.phraseOf(moment).text.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
  }
}
