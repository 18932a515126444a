// The page's size, its first frame beside a bare eframe page, and its frames during long work.
// First run `cargo web --baseline`.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { VIEWPORT } from "./places.js";
import { TARGET, Tab, launch, serve } from "./support.js";

const RUNS = 11;
const host = await serve();

/** @typedef {{paints: number[], longestGap: number, longestTask: number}} Probe */

/** Runs in the page before anything else. eframe clears the canvas once for each frame. */
function installProbe() {
  /** @type {Probe} */
  const probe = { paints: [], longestGap: 0, longestTask: 0 };
  Object.assign(window, { probe });
  const clear = WebGL2RenderingContext.prototype.clear;
  WebGL2RenderingContext.prototype.clear = function (/** @type {number} */ mask) {
    clear.call(this, mask);
    // This runs once the frame's own work is done.
    queueMicrotask(() => probe.paints.push(performance.now()));
  };
  let last = performance.now();
  const tick = () => {
    probe.longestGap = Math.max(probe.longestGap, performance.now() - last);
    last = performance.now();
    requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
  // The browser reports only tasks of more than 50 ms.
  new PerformanceObserver((tasks) => {
    probe.longestTask = Math.max(probe.longestTask, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}

/**
 * Gives what the probe has seen since the last call.
 * @param {Tab} tab
 * @returns {Promise<Probe>}
 */
function readProbe(tab) {
  return tab.page.evaluate(() => {
    const probe = Reflect.get(window, "probe");
    const seen = structuredClone(probe);
    Object.assign(probe, { paints: [], longestGap: 0, longestTask: 0 });
    return seen;
  });
}

/**
 * Each visit has a browser of its own, so that nothing is cached.
 * @template T
 * @param {string} address
 * @param {(tab: Tab) => Promise<T>} measure
 */
async function visit(address, measure) {
  const browser = await launch();
  const tab = new Tab(await browser.newPage({ viewport: VIEWPORT }));
  await tab.page.addInitScript(installProbe);
  await tab.page.goto(`${host}/${address}`, { waitUntil: "commit" });
  await tab.page.waitForFunction(() => Reflect.get(window, "probe")?.paints.length > 0);
  const result = await measure(tab);
  await browser.close();
  return result;
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function size() {
  const folder = path.join(TARGET, "web");
  const megabytes = (/** @type {string[]} */ names) =>
    names.reduce((sum, name) => sum + gzipSync(readFileSync(path.join(folder, name))).length, 0) / 1e6;
  const site = readdirSync(folder).filter((name) => name !== "steplab.html");
  console.log(
    `gzipped: the site ${megabytes(site).toFixed(2)} MB, steplab.html ${megabytes(["steplab.html"]).toFixed(2)} MB`,
  );
}

async function firstFrame() {
  /** @type {number[][]} */
  const [ours, bare] = [[], []];
  const time = async (/** @type {Tab} */ tab) => (await readProbe(tab)).paints[0];
  // The two take turns, so that a busy spell of the machine slows both.
  for (let run = 0; run < RUNS; run++) {
    ours.push(await visit("web/", time));
    bare.push(await visit("web-baseline/", time));
  }
  const ratio = (median(ours) / median(bare)).toFixed(2);
  console.log(`first frame: ${median(ours).toFixed(0)} ms, bare page ${median(bare).toFixed(0)} ms: ${ratio}×`);
}

/**
 * @param {string} name
 * @param {string} link
 * @param {(tab: Tab) => Promise<unknown>} prepare
 * @param {(tab: Tab) => Promise<unknown>} work
 */
async function holdUps(name, link, prepare, work) {
  const [gaps, tasks] = /** @type {string[][]} */ ([[], []]);
  for (let run = 0; run < 3; run++) {
    const { longestGap, longestTask } = await visit(`web/${link}`, async (tab) => {
      await tab.ready();
      await prepare(tab);
      await tab.page.waitForTimeout(1000);
      await readProbe(tab);
      await work(tab);
      return readProbe(tab);
    });
    gaps.push(longestGap.toFixed(0));
    tasks.push(longestTask > 0 ? longestTask.toFixed(0) : "under 50");
  }
  console.log(`${name}: longest task ${tasks.join(", ")} ms; longest time between frames ${gaps.join(", ")} ms`);
}

async function idle() {
  for (const lab of ["exp", "pig", "memory", "shuffle"]) {
    const { paints } = await visit(`web/#lab=${lab}&panel=explain`, async (tab) => {
      await tab.page.waitForTimeout(4000);
      await readProbe(tab);
      await tab.page.waitForTimeout(3000);
      return readProbe(tab);
    });
    console.log(`frames in 3 s while ${lab} waits: ${paints.length}`);
  }
}

async function longWork() {
  const nothing = async () => {};
  await holdUps("plain play", "#lab=cannon&seed=7", nothing, async (tab) => {
    await tab.press("Space");
    await tab.page.waitForTimeout(4000);
  });
  await holdUps("a million trials", "#lab=shuffle&seed=7", nothing, async (tab) => {
    await tab.press("e");
    await tab.page.waitForTimeout(4000);
  });
  await holdUps(
    "a GIF of 10 s",
    "#lab=cannon&seed=7&do=aim+45;fire;wait+400",
    async (tab) => {
      await tab.press("Shift+E");
      await tab.type("shot.gif");
    },
    (tab) => tab.download(() => tab.press("Enter")),
  );
}

const wanted = process.argv.slice(2);
for (const [name, benchmark] of Object.entries({ size, firstFrame, longWork, idle })) {
  if (wanted.length === 0 || wanted.includes(name)) {
    await benchmark();
  }
}
