// A report, which carries its one story inside it.

import { readAddress, setScenario } from 'lab/address.js';
import { byId, notify } from 'lab/dom.js';
import { Story } from 'lab/story.js';
import { goTo, show } from 'lab/viewer.js';

const story = await Story.unpack(byId('data').textContent);
const name = `${story.title} ${story.setup}`.toLowerCase().match(/[\p{L}\p{N}.]+/gu)?.join('-') ?? '';

/** The file may have been written again since the link was made. */
function linkedPlace() {
  const { scenario, place } = readAddress();
  const isOurs = (scenario.get('scenario') ?? name) === name;
  notify(isOurs ? '' : `The link was made for another scenario (${scenario.get('scenario')}), so this report opens at its own event.`);
  return isOurs ? place : {};
}

setScenario(new URLSearchParams({ scenario: name }));
show(story, linkedPlace());
addEventListener('hashchange', () => goTo(linkedPlace()));
