// A control for each of a scenario's knobs.

import { byId, element } from 'lab/dom.js';

/** By key. They are kept from run to run, so that one that is being dragged stays under the pointer. */
const controls = new Map();
let dragged;
addEventListener('pointerup', () => (dragged = undefined));
addEventListener('pointercancel', () => (dragged = undefined));

function create({ key, choices }, turn) {
  const input = choices ? element('select', {}) : element('input', { type: 'range' });
  const [name, output] = [element('span', {}), element('b', { ariaHidden: true })];
  input.name = key;
  input.onpointerdown = () => (dragged = input);
  input.oninput = () => {
    if (!choices) output.textContent = input.value;
    turn(key, input.value);
  };
  return { input, name, output, node: element('label', {}, name, output, input) };
}

function update({ input, name, output, node }, { label, help, value, min, max, step, choices }) {
  [name.textContent, node.title] = [label, help];
  if (choices) {
    input.replaceChildren(...[...new Set([...choices, value])].map((choice) => element('option', {}, choice)));
    input.value = value;
  } else if (input !== dragged) {
    // A link can hold a value that the slider does not offer.
    Object.assign(input, { min: Math.min(min, value), max: Math.max(max, value), step, value });
    output.textContent = value;
  }
}

export function showKnobs(knobs, turn) {
  const nodes = knobs.map((knob) => {
    const kind = `${knob.key} ${Boolean(knob.choices)}`;
    if (!controls.has(kind)) controls.set(kind, create(knob, turn));
    update(controls.get(kind), knob);
    return controls.get(kind).node;
  });
  // Moving a control would take the keyboard's focus from it.
  const parent = byId('knobs');
  for (const node of [...parent.children].filter((node) => !nodes.includes(node))) node.remove();
  for (const [index, node] of nodes.entries()) {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  }
}
