// Measures how long the first lesson takes to appear, with nothing cached, and how much is fetched.

import { close, load, requests } from './support.js';

const RUNS = 5;

const times = [];
for (let run = 0; run < RUNS; run++) {
  requests.length = 0;
  const page = await load('');
  await page.waitForSelector('#screens canvas');
  times.push(await page.evaluate(() => performance.getEntriesByName('screens drawn')[0].startTime));
  await page.context().close();
}
const bytes = requests.reduce((sum, request) => sum + request.bytes, 0);
console.log(`${times.sort((one, other) => one - other).map(Math.round).join(', ')} ms; ${(bytes / 1e6).toFixed(2)} MB with gzip`);
await close();
