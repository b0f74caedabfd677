// The site that `cargo site` built, and the pages that `ticlock lab` writes, as a class would use them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { LAPTOP, PHONE, close, inRoot, open, requests, scratch, ticlock } from './support.js';

after(close);

const MOST_BYTES = 3e6;
const sample = (name) => inRoot('demos/samples', name);
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const figures = (page) => page.$$eval('.figures tr', (rows) => rows.slice(1).map((row) => [...row.cells].map((cell) => cell.textContent)));
const pictures = (page) => page.$$eval('#screens canvas', (all) => all.map((canvas) => canvas.toDataURL()));
const nextFrame = (page) => page.evaluate(() => new Promise(requestAnimationFrame));

/** The rows of the table that the native build prints. */
function nativeFigures(...args) {
  const lines = ticlock('lab', 'run', ...args).split('\n');
  const rows = lines.slice(lines.findIndex((line) => line.includes('Tics/s')) + 1);
  return rows.slice(0, rows.indexOf('')).map((line) => line.trim().split(/ {2,}/));
}

function writePage(name, ...args) {
  ticlock('lab', ...args, '--report', join(scratch, name));
  return pathToFileURL(join(scratch, name)).href;
}

async function drop(page, ...paths) {
  const files = paths.map((path) => [basename(path), readFileSync(path).toString('base64')]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files) transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    return transfer;
  }, files);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

async function savedTrace(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save-trace')]);
  return readFileSync(await download.path(), 'utf8');
}

/** Both kinds of page that show a story. */
const PAGES = {
  site: (lesson, settings = {}) => `#${new URLSearchParams({ lesson, ...settings })}`,
  report: (lesson, settings = {}) =>
    writePage('report.html', 'lesson', lesson, ...Object.entries(settings).flatMap(([key, value]) => [`--${key}`, value])),
};

test('the first lesson comes from at most 3 MB', async (t) => {
  requests.length = 0;
  await (await open(t, '')).waitForSelector('#screens canvas');
  const bytes = requests.reduce((sum, request) => sum + request.bytes, 0);
  assert.ok(bytes > 0 && bytes <= MOST_BYTES, `${bytes} bytes`);
});

test('every lesson has the figures of the native build, a question, and a screen for each player', async (t) => {
  const page = await open(t, '');
  const lessons = await page.$$eval('#lesson option:not([hidden])', (all) => all.map((it) => [it.value, it.text.replace(/^\d+\. /, '')]));
  assert.ok(lessons.length > 20);
  for (const [name, title] of lessons) {
    await page.selectOption('#lesson', name);
    await page.getByRole('heading', { name: title, exact: true }).waitFor();
    await nextFrame(page);
    assert.deepEqual(await figures(page), nativeFigures(name), name);
    assert.ok(await page.textContent('#question'), name);
    assert.equal(await page.locator('#screens figure').count(), Number((await page.textContent('#setup')).match(/(\d) players/)[1]), name);
  }
});

test('changing the loss reruns the lesson, and the address then holds it', async (t) => {
  const page = await open(t, '#lesson=lost-packet');
  const before = await figures(page);
  await page.getByLabel('Loss').fill('20');
  await shows(page, '#setup', '20 % loss');
  assert.notDeepEqual(await figures(page), before);
  assert.deepEqual(await figures(page), nativeFigures('lost-packet', '--loss-percent', '20'));

  await page.getByLabel('Model').selectOption('rollback');
  await page.waitForURL(/loss_percent=20&sync=rollback/);
  assert.deepEqual(await figures(await open(t, page.url())), nativeFigures('lost-packet', '--loss-percent', '20', '--sync', 'rollback'));
});

test('a link that cannot be followed says why, and a lesson still shows', async (t) => {
  for (const [address, reason] of [
    ['#lesson=lost-pakcet', 'did you mean lost-packet?'],
    ['#lesson=desync&players=<b>9', 'from 2 to 8'],
    ['#seconds=1200', 'at most 120 seconds'],
  ]) {
    const page = await open(t, address);
    await shows(page, '#notice', reason);
    assert.equal(await page.locator('#notice *').count(), 0);
    assert.notEqual((await figures(page)).length, 0);
  }
});

test('a scenario of your own runs, and travels in the address', async (t) => {
  const page = await open(t, '');
  await page.click('#edit');
  await page.fill('#source', 'players = 9');
  await page.click('#run-source');
  await shows(page, '#editor-problem', 'from 2 to 8');
  await page.fill('#source', 'title = "<i>Mine</i> & yours"\nplayers = 3\nseconds = 2');
  await page.click('#run-source');
  await page.waitForURL(/toml=/);
  assert.equal(await (await open(t, page.url())).textContent('h1'), '<i>Mine</i> & yours');
});

test('the screens follow the selected moment, there and back', async (t) => {
  const page = await open(t, '#lesson=lost-packet&at=1000');
  await page.waitForSelector('#screens canvas');
  const early = await pictures(page);
  assert.notEqual(early[0], early[1]);
  for (const [at, isSame] of [[3000, false], [1000, true]]) {
    const before = await page.textContent('#screens');
    await page.evaluate((at) => (location.hash = `lesson=lost-packet&at=${at}`), at);
    await page.waitForFunction((before) => document.getElementById('screens').textContent !== before, before);
    assert.equal((await pictures(page))[0] === early[0], isSame);
  }
});

test('through one pair of eyes, two machines draw one picture until they drift apart', async (t) => {
  const page = await open(t, '#lesson=drifting-apart&round_trip_ms=0&at=1010');
  await page.selectOption('#eyes', 'All as Green sees');
  const look = async (isFarEnough) => {
    for (;;) {
      await page.keyboard.press('ArrowRight');
      await nextFrame(page);
      const [one, other] = await page.$$eval('#screens small', (all) => all.map((it) => Number(it.textContent.slice(4))));
      if (one === other && isFarEnough(one)) return new Set(await pictures(page)).size;
    }
  };
  await page.focus('#diagram');
  assert.equal(await look(() => true), 1);
  await page.evaluate(() => (location.hash = 'lesson=drifting-apart&round_trip_ms=0&at=9000'));
  assert.equal(await look((tic) => tic > 300), 2);
  await page.click('#play');
  await shows(page, '#when', /^10\./);
});

for (const [kind, addressOf] of Object.entries(PAGES)) {
  test(`a link to a moment opens there, in the ${kind}`, async (t) => {
    const page = await open(t, addressOf('lost-packet'));
    const opening = await page.textContent('#headline');
    for (const key of ['n', 'n', 'ArrowRight', 'ArrowRight', '-']) await page.keyboard.press(key);
    await page.waitForURL(/span=1000/);
    const linked = await open(t, page.url());
    assert.notEqual(await linked.textContent('#headline'), opening);
    assert.equal(await linked.textContent('#inspector #headline'), await page.textContent('#headline'));
    assert.equal(await linked.textContent('#detail'), await page.textContent('#detail'));
  });

  test(`with eight players on a laptop the explanation stays in view, in the ${kind}`, async (t) => {
    const page = await open(t, addressOf('lost-packet', { players: '8' }));
    for (const selector of ['h1', '#diagram .name.lane-7', '.figures', '#keys']) {
      await page.locator(selector).evaluate((node) => node.scrollIntoView());
      const { y, height } = await page.locator('#sentence').boundingBox();
      assert.ok(y >= 0 && y + height <= LAPTOP.viewport.height, selector);
    }
    assert.equal(await page.locator('#figures dt').count(), (await figures(page))[0].length - 1);
  });

  test(`on a phone a pinch zooms, a swipe scrolls and nothing overflows, in the ${kind}`, async (t) => {
    const page = await open(t, addressOf('lost-packet', { players: '8' }), PHONE);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await page.locator('#diagram').evaluate((node) => node.scrollIntoView({ block: 'center' }));
    const [fingers, y] = [await page.context().newCDPSession(page), PHONE.viewport.height / 2];
    const touch = async (path) => {
      for (let step = 0; step <= 10; step++) {
        await fingers.send('Input.dispatchTouchEvent', { type: step ? 'touchMove' : 'touchStart', touchPoints: path(step) });
        await nextFrame(page);
      }
      await fingers.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    await touch((step) => [-1, 1].map((side) => ({ id: side + 1, x: 220 + side * (40 + 4 * step), y })));
    await page.waitForURL(/span=250/);
    const scrolled = await page.evaluate(() => scrollY);
    await touch((step) => [{ x: 220, y: y + 10 * step }]);
    await page.waitForFunction((before) => scrollY < before, scrolled);
    const sentence = await page.locator('#sentence').boundingBox();
    assert.ok(sentence.y + sentence.height <= PHONE.viewport.height);
  });

  test(`in dark mode the ${kind} is light on dark`, async (t) => {
    const page = await open(t, addressOf('lost-packet'), { ...LAPTOP, colorScheme: 'dark' });
    const green = (selector, property) => page.$eval(selector, (node, it) => +getComputedStyle(node)[it].match(/\d+/g)[1], property);
    assert.ok((await green('#diagram .paper', 'fill')) < 60 && (await green('body', 'backgroundColor')) < 60);
    assert.ok((await green('#diagram path.ran', 'fill')) > 200 && (await green('#sentence', 'color')) > 200);
  });
}

test('a report says so when a link was made for another scenario', async (t) => {
  await shows(await open(t, `${PAGES.report('lost-packet')}#scenario=other&at=10`), '#notice', 'another scenario');
});

test('the legend of a comparison of every model fits, even on a phone', async (t) => {
  const models = ['stop-and-wait', 'classic', 'lockstep', 'rollback', 'snapshots', 'server'].flatMap((name) => [name, `${name}-tcp`]);
  const address = writePage('compare.html', 'compare', '--sweep', 'loss=0,5', '--seconds', '2', '--models', models.join());
  const page = await open(t, address, PHONE);
  const edges = await page.$$eval('.legend li', (all) => all.map((item) => item.getBoundingClientRect().right));
  assert.equal(edges.filter((edge) => edge <= PHONE.viewport.width).length, models.length);
  assert.equal((await figures(page)).length, 2 * models.length);
});

test('in a seat, a turn shows only after the delay, which can be changed', async (t) => {
  const page = await open(t, `#${new URLSearchParams({ toml: 'players = 2\nseconds = 2\nmode = "coop"\ninput_delay = 21' })}`);
  await page.click('#take-seat');
  await shows(page, '#news', '60 ms round trip');
  // The ms until half the pixels of a row of the first player's view differ from what they are now.
  const reaction = (code) => page.$eval('#canvas', async (canvas, code) => {
    const row = () => new Uint32Array(canvas.getContext('2d').getImageData(canvas.width * 0.1, canvas.height * 0.3, canvas.width * 0.3, 1).data.buffer);
    const [before, start] = [row(), performance.now()];
    canvas.dispatchEvent(new KeyboardEvent('keydown', { code, bubbles: true }));
    while (row().filter((pixel, x) => pixel !== before[x]).length < before.length / 2) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }, code);
  assert.ok((await reaction('ArrowLeft')) >= 20 * (1000 / 35));
  await page.getByRole('button', { name: 'Delay +' }).click();
  await shows(page, '#news', '80 ms round trip');
  await page.keyboard.press('Escape');
  await page.locator('#stage').waitFor({ state: 'hidden' });
});

test('a sample plays to the native trace, and seeks both ways, with nothing uploaded', async (t) => {
  const page = await open(t, '');
  requests.length = 0;
  for (const name of ['deathmatch.lmp', 'crowd.tlm']) {
    const trace = ticlock('demo', 'trace', sample(name));
    const lines = trace.trimEnd().split('\n');
    await drop(page, sample(name));
    await shows(page, '#trace-line', /./);
    await page.keyboard.press('End');
    await shows(page, '#trace-line', lines.at(-1));
    for (const key of [',', 'g', '7', '0', '0', 'Enter']) await page.keyboard.press(key);
    await shows(page, '#trace-line', lines[700]);
    assert.equal(await savedTrace(page), trace);
    await page.keyboard.press('Escape');
  }
  assert.deepEqual(requests, []);
});

test('a recording asks for the WAD that it lacks, and plays once that is dropped', async (t) => {
  const fixture = (name) => inRoot('tests/e2e/fixtures/release-1', name);
  const page = await open(t, '');
  await drop(page, fixture('run.lmp'));
  await shows(page, '#shelf-problem', 'run.lmp needs add.wad');
  await drop(page, fixture('flawed.deh'), fixture('add.wad'));
  assert.equal(await savedTrace(page), ticlock('demo', 'trace', fixture('run.lmp')));
});
