// Headless Chromium, a server on loopback for the built site, and the native binary to compare with.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.wasm': 'application/wasm' };

export const inRoot = (...parts) => join(fileURLToPath(new URL('../../..', import.meta.url)), ...parts);
export const scratch = inRoot('target/tmp/site');
mkdirSync(scratch, { recursive: true });

export const ticlock = (...args) =>
  execFileSync(process.env.TICLOCK ?? inRoot('target/debug/ticlock'), args, { encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe' });

const site = inRoot('target/site');
const files = new Map(readdirSync(site).map((name) => [`/lab/${name}`, gzipSync(readFileSync(join(site, name)))]));

/** Every request since it was last emptied. */
export const requests = [];
const server = createServer(({ method, url }, response) => {
  const path = url === '/lab/' ? '/lab/index.html' : url;
  const body = files.get(path);
  requests.push({ method, path, bytes: body?.length ?? 0 });
  if (body) response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream', 'content-encoding': 'gzip' });
  else response.writeHead(404);
  response.end(body);
});
await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
export const home = `http://127.0.0.1:${server.address().port}/lab/`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});

export async function close() {
  await browser.close();
  server.close();
}

export const LAPTOP = { viewport: { width: 1366, height: 657 } };
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** A tab with nothing cached, once it has drawn `address`. */
export async function load(address, device = LAPTOP) {
  const page = await (await browser.newContext(device)).newPage();
  page.setDefaultTimeout(60_000);
  page.problems = [];
  page.on('pageerror', (error) => page.problems.push(error));
  page.on('console', (message) => message.type() === 'error' && page.problems.push(message.text()));
  await page.goto(new URL(address, home).href);
  await page.waitForSelector('body[data-ready], .plots');
  return page;
}

/** The same for a test, which fails if the page throws or complains. */
export async function open(test, address, device) {
  const page = await load(address, device);
  test.after(async () => {
    await page.context().close();
    assert.deepEqual(page.problems, []);
  });
  return page;
}
