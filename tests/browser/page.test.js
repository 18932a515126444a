// The page in all sorts of places: with no storage, no WebGL, in an iframe, on a tablet.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { AT, VIEWPORT } from "./places.js";
import { TARGET, Tab, eventually, launch, serve } from "./support.js";

const browser = await launch();
after(() => browser.close());
const HOST = await serve({
  "embeds.html": `<!doctype html><body style="margin: 0; height: 3000px">
    <iframe src="web/#lab=shuffle&seed=7" width="600" height="480" style="border: 0"></iframe>`,
});
const SITE = `${HOST}/web/`;
const ONE_SWAP = ["--lab", "shuffle", "--seed", "7", "--do", "swap"];

/**
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function newContext(t, options = {}) {
  const context = await browser.newContext({ viewport: VIEWPORT, ...options });
  t.after(() => context.close());
  return context;
}

test("a setting outlives a reload, whatever another tab then saves", async (t) => {
  const context = await newContext(t);
  const [first, second] = [await Tab.open(context, SITE), await Tab.open(context, SITE)];
  const looks = async (/** @type {Tab} */ tab) => {
    await tab.page.bringToFront();
    await tab.frames();
    return tab.page.screenshot({ clip: { x: 700, y: 4, width: 8, height: 8 } });
  };
  const light = await looks(first);
  await first.click(...AT.viewMenu);
  await first.click(...AT.dark);
  const dark = await looks(first);
  assert.notDeepEqual(dark, light);

  await second.page.bringToFront();
  await second.click(...AT.viewMenu);
  await second.click(...AT.reducedMotion);
  await second.reload();
  assert.deepEqual(await looks(second), dark);
  assert.match(await second.page.evaluate(() => Object.values(localStorage).join()), /"reduced_motion": true/);
});

test("blocked storage is said plainly, and leaving then asks", async (t) => {
  const context = await newContext(t);
  await context.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  const tab = await Tab.open(context, `${SITE}#lab=shuffle&seed=7`);
  await tab.press("Space");
  await tab.says(/Autosave is not working.*does not let the page store anything/);
  const [dialog] = await Promise.all([tab.page.waitForEvent("dialog"), tab.page.close({ runBeforeUnload: true })]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.dismiss();
  await tab.reaches(...ONE_SWAP);
});

test("full storage is said plainly, and autosave goes on once there is room", async (t) => {
  const tab = await Tab.open(await newContext(t), `${SITE}#lab=shuffle&seed=7`);
  await tab.page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; ) {
      try {
        localStorage.setItem(`other ${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await tab.press("Space");
  await tab.says(/Autosave is not working.*storage is full/);
  await tab.page.evaluate(() => localStorage.clear());
  await tab.says(/^$/);
  await tab.reload();
  await tab.reaches(...ONE_SWAP);
});

test("the page's own link, opened again, shows the link and keeps the later work", async (t) => {
  const link = `${SITE}#lab=shuffle&seed=7`;
  const tab = await Tab.open(await newContext(t), link);
  await tab.press("Space", "Space");
  await tab.reaches("--lab", "shuffle", "--seed", "7", "--do", "swap 2");
  await tab.page.evaluate((address) => location.assign(address), link);
  await tab.reaches("--lab", "shuffle", "--seed", "7");
  await tab.press("Space");
  await tab.reaches(...ONE_SWAP);
  await tab.reload();
  await tab.reaches(...ONE_SWAP);
  assert.match(await tab.page.evaluate(() => Object.values(localStorage).join()), /line 4/);
});

test("with no WebGL there is a sentence", async (t) => {
  const without = await launch("--disable-3d-apis");
  t.after(() => without.close());
  const page = await without.newPage();
  await page.goto(SITE);
  await eventually(async () => assert.match(await page.innerText("#cover"), /WebGL, which this browser lacks/));
});

test("loading shows how far it has come, and a failure says so", async (t) => {
  const context = await newContext(t);
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  const slow = { offline: false, latency: 0, downloadThroughput: 500_000, uploadThroughput: -1 };
  await session.send("Network.emulateNetworkConditions", slow);
  await page.goto(SITE);
  await page.waitForFunction(() => {
    const { position = 0, hidden } = document.querySelector("progress") ?? {};
    return position > 0.1 && position < 0.9 && !hidden;
  });
  await page.route("**/*.bin", (route) => route.abort());
  await page.reload();
  await eventually(async () => assert.match(await page.innerText("#cover"), /could not be loaded/));
});

test("index.html, opened from disk, hands over to the single file", async (t) => {
  const index = pathToFileURL(path.join(TARGET, "web/index.html"));
  const tab = await Tab.open(await newContext(t), `${index}#lab=shuffle&seed=7&do=swap`);
  await tab.reaches(...ONE_SWAP);
});

test("the browser's own keys are left alone", async (t) => {
  const tab = await Tab.open(await newContext(t), `${SITE}#lab=shuffle&seed=7&do=swap`);
  const keys = [
    ...["F1", "F5", "F11", "F12"].map((key) => ({ key })),
    ...["p", "e", "f", "l", "r", "t", "1", "+", "0", "Tab"].map((key) => ({ key, ctrlKey: true })),
    { key: "S", ctrlKey: true, shiftKey: true },
    { key: "ArrowLeft", altKey: true },
    { key: "ArrowLeft", metaKey: true },
    { key: "s", ctrlKey: true },
  ];
  const taken = await tab.page.evaluate((keys) => {
    const isTaken = (/** @type {KeyboardEventInit} */ key) =>
      !document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }));
    return keys.filter(isTaken);
  }, keys);
  assert.deepEqual(taken, [{ key: "s", ctrlKey: true }]);
  await tab.reaches(...ONE_SWAP);
});

test("in an iframe it plays, tells its state, and does not scroll the page round it", async (t) => {
  const tab = new Tab(await (await newContext(t)).newPage());
  await tab.page.goto(`${HOST}/embeds.html`);
  tab.frame = tab.page.frames()[1];
  await tab.ready();
  await tab.page.mouse.move(100, 100);
  await tab.press("Space", "PageUp", "PageDown", "End");
  await tab.reaches(...ONE_SWAP);
  const fromOutside = await tab.page.evaluate(() => [window.frames[0].steplab?.json(), scrollY]);
  assert.deepEqual(fromOutside, [await tab.json(), 0]);
});

test("on an upright tablet it plays by touch alone", async (t) => {
  const tablet = { viewport: { width: 600, height: 900 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
  const tab = await Tab.open(await newContext(t, tablet), `${SITE}#seed=7`);
  for (const place of [AT.tablet.shuffleTab, AT.tablet.mainMove, AT.tablet.mainMove, AT.tablet.stepBack]) {
    await tab.page.touchscreen.tap(place[0], place[1]);
    await tab.frames();
  }
  await tab.reaches("--lab", "shuffle", "--seed", "7", "--do", "swap 2", "--at", "3");
});
