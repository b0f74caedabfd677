// Speed and input delay over the whole match, with the diagram's stretch marked on each.

const CHART_HEIGHT = 124;
const CHART_FLOOR = 104;
const CHARTS = [
  { svg: byId('speed'), field: 2, least: 40, most: 60 },
  { svg: byId('delay'), field: 3, least: 20, most: Infinity },
];

const chartX = (time) => LEFT + (time / (data.end || 1)) * (width - LEFT);

function drawCharts() {
  for (const { svg, field, least, most } of CHARTS) {
    const values = data.series.flatMap(({ points }) => points.map((point) => point[field]));
    const highest = clamp(Math.max(...values), least, most);
    const step = roundStep(highest, 4);
    const top = Math.ceil(highest / step) * step;
    const y = (value) => (CHART_FLOOR - (Math.min(value, top) / top) * (CHART_FLOOR - 8)).toFixed(1);
    let markup = '';
    for (let level = 0; level <= top; level += step) {
      markup += `<path class="grid" d="M${LEFT} ${y(level)}H${width}"/>
        <text class="scale" x="${LEFT - 20}" y="${+y(level) + 4}">${level}</text>`;
    }
    const timeStep = roundStep(data.end || 1, width / 90);
    for (let time = 0; chartX(time) < width - 20; time += timeStep) {
      markup += `<text class="scale" x="${chartX(time)}" y="${CHART_HEIGHT - 4}">${time / 1e6} s</text>`;
    }
    for (const { lane, points } of data.series) {
      const line = points.map((point) => [0, 1].map((end) => `${chartX(point[end]).toFixed(1)},${y(point[field])}`));
      markup += `<polyline fill="none" stroke="${data.colours[lane]}" stroke-width="1.6" opacity=".85"
        points="${line.flat().join(' ')}"/>`;
    }
    svg.setAttribute('height', CHART_HEIGHT);
    svg.innerHTML = `${markup}<rect class="window" y="4" height="${CHART_FLOOR - 4}"/>`;
  }
}

function markView() {
  for (const marker of document.querySelectorAll('.window')) {
    marker.setAttribute('x', chartX(view.start));
    marker.setAttribute('width', Math.max(2, chartX(view.span) - LEFT));
  }
}

