// Small things that every part of the page uses.

export const byId = (id) => document.getElementById(id);
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
export const formatTime = (time) =>
  time < 1e7 ? `${+(time / 1e3).toFixed(1)} ms` : `${+(time / 1e6).toFixed(4)} s`;

/** Children that are strings become text, so no name can be taken for markup. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const aside = (...children) => element('p', { className: 'aside' }, ...children);

export function table(className, [headings, ...rows]) {
  const row = (tag, cells) =>
    element('tr', {}, ...cells.map((cell) => (cell.tagName === 'TD' ? cell : element(tag, {}, cell))));
  return element('table', { className }, row('th', headings), ...rows.map((cells) => row('td', cells)));
}

/** Says what went wrong, at the top of the page. With no text, it takes that back. */
export function notify(text = '') {
  byId('notice').textContent = text;
}

export function download(name, contents, type) {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  element('a', { href, download: name }).click();
}

/** Does `work` before the next frame, once however often it is asked for. */
export function oncePerFrame(work) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      work();
    });
  };
}

/** The multiples, from `start` to `end`, of 1, 2 or 5 times a power of ten. There are about `most`. */
export function roundValues(start, end, most) {
  const power = 10 ** Math.floor(Math.log10((end - start) / most));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((step) => step * most >= end - start);
  const first = Math.ceil(start / step);
  return Array.from({ length: Math.ceil(end / step) - first + 1 }, (_, index) => (first + index) * step);
}
