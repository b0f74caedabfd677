// The sequence diagram. Only the stretch in view is drawn, with the shapes of diagram.rs.

const LEFT = 84;
const TOP = 62;
const LANE_HEIGHT = clamp(330 / (data.lanes.length - 1), 76, 150);
const DIAGRAM_HEIGHT = TOP + LANE_HEIGHT * (data.lanes.length - 1) + 36;
const BURST_WIDTH = 4;
const DIGIT_WIDTH = 6.4;
/** With more moments than this in view, only the notable ones are drawn. */
const MOST_IN_FULL = 5000;
/** Then, of each kind, at most this many. */
const MOST_OF_A_KIND = 1200;
/** Anything that lasts longer is kept in a list, so that the rest can be found by their start. */
const LONG = 300e3;
const PICK_RADIUS = 14;

const diagram = byId('diagram');
const longMoments = [];
const notableMoments = [];
for (let moment = 0; moment < count; moment++) {
  if (moments.length[moment] > LONG) longMoments.push(moment);
  if (moments.notable[moment]) notableMoments.push(moment);
}
let width = 0;
let drawn = [];
let inFull = true;

const xOf = (time) => LEFT + ((time - view.start) / view.span) * (width - LEFT);
const timeAt = (x) => view.start + ((x - LEFT) / (width - LEFT)) * view.span;
const yOf = (lane) => TOP + LANE_HEIGHT * lane;

/** For each mark that sits on its lane: where its middle is, and its outline from there. */
const BADGES = {
  made: [0, 'm-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0'],
  ran: [10.5, 'm-3.5-3.5h7v7h-7z'],
  guess: [-11, 'm-3-3h6v6h-6z'],
  rollback: [-23, 'm5-6v12l-11-6z'],
  decision: [-12, 'm0-5l5 5-5 5-5-5z'],
  alarm: [-24, 'm-1 40v-46l14 6-12 6v34z'],
  received: [0, 'h0'],
  rerun: [-23, 'h0'],
};

const BARS = ['wait', 'stall'];

/** The line that a moment covers, which for a badge is one point. From afar, a packet is a tick. */
function extent(moment) {
  const [mark, x, y] = [markOf(moment), xOf(moments.time[moment]), yOf(moments.lane[moment])];
  if (mark in BADGES) return [x, y + BADGES[mark][0], x, y + BADGES[mark][0]];
  if (BARS.includes(mark)) return [x, y + 10.5, xOf(endOf(moment)), y + 10.5];
  if (!inFull) return [x, y - 3, x, y - 17];
  const share = mark === 'lost' ? 0.6 : 1;
  return [x, y, x + (xOf(endOf(moment)) - x) * share, y + (yOf(moments.other[moment]) - y) * share];
}

function outline(moment) {
  const [mark, [x, y, endX, endY]] = [markOf(moment), extent(moment)];
  const at = (x, y) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  if (mark in BADGES) return `M${at(x, y)}${BADGES[mark][1]}`;
  if (BARS.includes(mark)) return `M${at(x, y - 4.5)}H${Math.max(endX, x + 3).toFixed(1)}v9H${x.toFixed(1)}z`;
  const shaft = `M${at(x, y)}L${at(endX, endY)}`;
  if (!inFull) return shaft;
  if (mark === 'lost') return `${shaft}m-5-5l10 10m0-10l-10 10`;
  const length = Math.hypot(endX - x, endY - y) || 1;
  const [dx, dy] = [(endX - x) / length, (endY - y) / length];
  const barb = (side) => `L${at(endX - 7 * dx - side * dy, endY - 7 * dy + side * dx)}`;
  return `${shaft}${barb(2)}${barb(-2)}L${at(endX, endY)}`;
}

function passesFilter(moment) {
  const ends = [-1, moments.lane[moment], moments.other[moment]];
  return moments.packet[moment] < 0 || ends.includes(view.onlyLane);
}

/** Keeps the first of each mark in each stretch of each lane. */
function thinned(candidates) {
  const stretch = view.span / (MOST_OF_A_KIND / data.lanes.length);
  const latest = new Map();
  return candidates.filter((moment) => {
    const key = markOf(moment) + moments.lane[moment];
    const slot = Math.floor(moments.time[moment] / stretch);
    return latest.get(key) !== slot && latest.set(key, slot);
  });
}

function momentsInView() {
  const [first, last] = [firstAt(view.start - LONG), firstAt(view.start + view.span)];
  inFull = last - first <= MOST_IN_FULL;
  const candidates = inFull
    ? longMoments.filter((moment) => moment < first).concat(Array.from({ length: last - first }, (_, n) => first + n))
    : notableMoments.filter((moment) => moment < last);
  const shown = candidates.filter((moment) =>
    endOf(moment) >= view.start && passesFilter(moment) && !['received', 'rerun'].includes(markOf(moment)));
  byId('hint').textContent = inFull
    ? 'Click a mark; drag to move; scroll to zoom'
    : 'Only trouble is shown at this scale; zoom in for the rest';
  return inFull || shown.length <= MOST_OF_A_KIND ? shown : thinned(shown);
}

function scale() {
  const step = roundStep(view.span, width / 110);
  let markup = '';
  for (let time = Math.ceil(view.start / step) * step; time < view.start + view.span; time += step) {
    const x = xOf(time).toFixed(1);
    markup += `<path class="grid" d="M${x} 24V${DIAGRAM_HEIGHT}"/>`;
    if (x > LEFT + 26 && x < width - 26) markup += `<text class="scale" x="${x}" y="16">${formatTime(time)}</text>`;
  }
  return markup + data.lanes.map((_, lane) =>
    `<path class="band" fill="${data.colours[lane]}" d="M0 ${yOf(lane) - 19}h${width}v48H0z"/>
     <path stroke="${data.colours[lane]}" stroke-width="2" d="M0 ${yOf(lane)}h${width}"/>`).join('');
}

/** Tics that ran too close together to number singly share a label. */
function ticNumbers(lane) {
  if (xOf(view.start + TIC) - LEFT < 2 * BURST_WIDTH) return '';
  const ran = drawn.filter((moment) => markOf(moment) === 'ran' && moments.lane[moment] === lane);
  let [first, freeFrom] = [undefined, -Infinity];
  return ran.map((moment, index) => {
    const [x, last] = [xOf(moments.time[moment]), moments.a[moment]];
    first ??= last;
    if (xOf(moments.time[ran[index + 1]]) - x < BURST_WIDTH) return '';
    const label = first === last ? `${last}` : `${first}–${last}`;
    const halfWidth = (DIGIT_WIDTH * label.length) / 2;
    first = undefined;
    if (x - halfWidth <= freeFrom) return '';
    freeFrom = x + halfWidth + DIGIT_WIDTH;
    return `<text class="number" x="${x.toFixed(1)}" y="${yOf(lane) + 25}">${label}</text>`;
  }).join('');
}

function drawDiagram() {
  width = diagram.clientWidth;
  const layer = (moment) =>
    BARS.includes(markOf(moment)) ? 0 : (moments.packet[moment] < 0 ? 3 : 1) + moments.notable[moment];
  drawn = momentsInView().sort((one, other) => layer(one) - layer(other));
  const selection = view.selected === undefined ? '' :
    `<path class="now" d="M${xOf(moments.time[view.selected])} 22V${DIAGRAM_HEIGHT}"/>
     <path class="halo" d="${outline(view.selected)}"/>`;
  diagram.setAttribute('height', DIAGRAM_HEIGHT);
  diagram.innerHTML = `<rect class="paper" width="${width}" height="${DIAGRAM_HEIGHT}"/>${scale()}${selection}` +
    drawn.map((moment) => `<path class="${markOf(moment)}" d="${outline(moment)}"/>`).join('') +
    data.lanes.map((_, lane) => ticNumbers(lane)).join('') +
    `<rect class="paper" width="${LEFT}" height="${DIAGRAM_HEIGHT}"/>` +
    data.lanes.map((_, lane) => `<text class="name" y="${yOf(lane) + 4}" fill="${data.colours[lane]}"/>`).join('');
  diagram.querySelectorAll('.name').forEach((label, lane) => {
    const name = [...data.lanes[lane]];
    label.textContent = name.length > 10 ? `${name.slice(0, 9).join('')}…` : name.join('');
  });
}

/** The moment drawn nearest to a point. Badges and trouble win over the plain arrows through them. */
function momentAt(x, y) {
  let [nearest, least] = [undefined, PICK_RADIUS];
  for (const moment of drawn) {
    const [x1, y1, x2, y2] = extent(moment);
    const [dx, dy] = [x2 - x1, y2 - y1];
    const along = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    const favour = (markOf(moment) in BADGES ? 5 : 0) + 3 * moments.notable[moment];
    const distance = Math.hypot(x1 + along * dx - x, y1 + along * dy - y) - favour;
    if (distance < least) [nearest, least] = [moment, distance];
  }
  return nearest;
}

function saveDiagram() {
  const copy = diagram.cloneNode(true);
  copy.querySelectorAll('.halo, .now').forEach((node) => node.remove());
  copy.setAttribute('width', width);
  const style = document.createElementNS(copy.namespaceURI, 'style');
  style.textContent = byId('diagram-style').textContent;
  copy.prepend(style);
  const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: 'image/svg+xml' });
  element('a', { href: URL.createObjectURL(file), download: 'diagram.svg' }).click();
}

