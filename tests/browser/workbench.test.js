// The whole workbench, once from a plain web host and once from disk.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, afterEach, beforeEach, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

import { AT, VIEWPORT } from "./places.js";
import { FROM_DISK, ROOT, SCRATCH, Tab, desktop, eventually, launch, serve } from "./support.js";

const browser = await launch();
after(() => browser.close());
const SITES = { served: `${await serve()}/web/`, "from disk": FROM_DISK };

/** @param {string} name */
const data = (name) => path.join(ROOT, "tests/data", name);

/** @param {string} script */
function linkWithScript(script) {
  const labs = { shuffle: { actions: ["script s"] } };
  const replay = { format: "steplab", version: 1, seed: 7, lab: "shuffle", labs, scripts: { s: script } };
  return `#replay=${deflateSync(JSON.stringify(replay)).toString("base64url")}`;
}

for (const [where, site] of Object.entries(SITES)) {
  describe(where, () => {
    /** @type {import("playwright-core").BrowserContext} */
    let context;
    /** @type {string[]} */
    let complaints;

    beforeEach(async () => {
      context = await browser.newContext({ viewport: VIEWPORT });
      complaints = [];
      context.on("weberror", (error) => complaints.push(String(error.error())));
      context.on("request", (request) => {
        const isOurs = [site, "blob:", "data:", pathToFileURL(SCRATCH).href].some((start) =>
          request.url().startsWith(start),
        );
        if (!isOurs || request.method() !== "GET") {
          complaints.push(`${request.method()} ${request.url()}`);
        }
      });
    });

    afterEach(async () => {
      await context.close();
      assert.deepEqual(complaints, []);
    });

    /** @param {string} link */
    const open = (link) => Tab.open(context, site + link);

    test("each lab plays by the keys, with no click first, as on the desktop", async () => {
      const tab = await open("#seed=7");
      await tab.press("Space", "Space");
      await tab.reaches("--seed", "7", "--do", "term 2");
      await tab.press("2", "r");
      await tab.reaches("--seed", "7", "--lab", "pig", "--do", "roll");
      await tab.press("3", "Space");
      await tab.reaches("--seed", "7", "--lab", "memory", "--do", "flip 1 1");
      await tab.press("4", "Space", "Space", "ArrowLeft");
      await tab.reaches("--seed", "7", "--lab", "shuffle", "--do", "swap 2", "--at", "3");

      await tab.press("5", "p", "Space");
      await eventually(async () => assert((await tab.state()).state.trail.length > 10));
      await tab.press("p", "Control+s");
      const saved = await tab.download(() => tab.press("Enter"));
      assert.equal(path.basename(saved), "cannon-7.steplab");
      await tab.reaches(saved);
    });

    test("a link opens its scene, a second link another, and Back the work before it", async () => {
      const tab = await open("#lab=cannon&seed=7&do=aim+45;fire;wait+40&at=30");
      await tab.reaches("--lab", "cannon", "--seed", "7", "--do", "aim 45; fire; wait 40", "--at", "30");
      await tab.press("4", "Space");
      await tab.page.goto(`${site}#lab=pig&seed=9`);
      await tab.reaches("--lab", "pig", "--seed", "9");
      await tab.page.goBack();
      await tab.reaches("--lab", "shuffle", "--seed", "7", "--do", "swap");
    });

    test("a bad link says why, and its text stays text", async () => {
      const tab = await open(`#lab=${encodeURIComponent("<img src=x>")}`);
      await tab.says(/the link: unknown lab `<img src=x>`/);
      assert.equal(await tab.page.locator("img").count(), 0);
      await tab.press("Space");
      assert.equal((await tab.state()).step, 1);
    });

    test("Copy link gives an address that opens here and on the desktop", async () => {
      const tab = await open("#lab=shuffle&seed=7&do=algorithm+naive;swap+5&at=4");
      await tab.press("l");
      await tab.says(/The link is on the clipboard/);
      const address = tab.page.url();
      assert.match(address, /#replay=[\w-]+$/);
      await tab.reaches(address);
      assert.equal(await (await Tab.open(context, address)).json(), await tab.json());
    });

    test("two tabs each come back to their own work after a reload", async () => {
      const [first, second] = [await open("#lab=shuffle&seed=7"), await open("#lab=shuffle&seed=7")];
      await second.press("Space", "Space");
      await first.page.bringToFront();
      for (const swaps of ["swap 3", "swap 6"]) {
        // The last press is too recent for an autosave of its own.
        await first.press("Space", "Space", "Space");
        await first.reload();
        await first.reaches("--lab", "shuffle", "--seed", "7", "--do", swaps);
      }
      await second.page.bringToFront();
      await second.reload();
      await second.reaches("--lab", "shuffle", "--seed", "7", "--do", "swap 2");
      assert.equal(await second.page.evaluate(() => localStorage.length), 2);

      const third = await open("");
      for (const [x, y] of [AT.fileMenu, AT.recent, AT.firstRecent]) {
        await third.click(x, y);
      }
      await eventually(async () => assert.equal((await third.state()).seed, 7));
    });

    test("a GIF is downloaded, is the desktop's, and plays", async () => {
      const tab = await open("#lab=cannon&seed=7&do=aim+45;fire;wait+20");
      const gif = await tab.export("shot.gif");
      await tab.says(/Downloaded shot.gif/);
      const theirs = path.join(SCRATCH, "desktop.gif");
      const scene = ["--lab", "cannon", "--seed", "7", "--do", "aim 45; fire; wait 20"];
      desktop("export", ...scene, "--canvas", "--scale", "2", "-o", theirs);

      const viewer = await context.newPage();
      const [ours, expected] = [await describeGif(viewer, gif), await describeGif(viewer, theirs)];
      assert.deepEqual(ours, { ...expected, width: 1600, height: 1200, moves: true });
    });

    test("an endless script is cancelled, and the page goes on", async () => {
      const endless = readFileSync(data("costly/loopsort.rhai"), "utf8");
      const tab = await open("#lab=shuffle&seed=7&do=size+200;swap");
      const before = await tab.json();
      const file = path.join(SCRATCH, "endless.rhai");
      writeFileSync(file, endless);
      await tab.drop(file);
      await tab.becomesBusy();
      await eventually(async () => assert.equal(tab.page.workers().length, 1));
      await tab.press("Escape");
      await tab.becomesIdle();
      await eventually(async () => assert.equal(tab.page.workers().length, 0));
      assert.deepEqual([await tab.json(), await tab.notice()], [before, ""]);
      await tab.press("Space");
      await tab.reaches("--lab", "shuffle", "--seed", "7", "--do", "size 200; swap 2");
    });

    test("a link with a script that never ends is refused at the limit", async () => {
      const tab = await open(linkWithScript(readFileSync(data("costly/fnptrmap.rhai"), "utf8")));
      await tab.says(/endless loop.*exceeded the time limit of 4.5 s/);
    });

    test("every stored replay gives the desktop's state", async () => {
      const tab = await open("");
      const folders = [data("format-1"), data("format-3"), data("format-4"), path.join(ROOT, "src/workbench/lessons")];
      const files = folders.flatMap((folder) => readdirSync(folder).map((name) => path.join(folder, name)));
      const replays = files.filter((file) => /\.(steplab|png|svg|html)$/.test(file));
      assert(replays.length >= 20);
      for (const file of replays) {
        await tab.paste("#seed=1");
        await tab.reaches("--seed", "1");
        await tab.drop(file);
        await tab.reaches(file);
        // A checksum that differs would have been warned of.
        assert.equal(await tab.notice(), "", file);
      }
    });

    test("Save as page makes one file that opens its replay with no network", async () => {
      const tab = await open("#lab=memory&seed=7&do=flip+1+1");
      await tab.click(...AT.fileMenu);
      await tab.click(...AT.saveAsPage);
      const saved = await tab.download(() => tab.press("Enter"));
      await context.setOffline(true);
      const copy = await Tab.open(context, pathToFileURL(saved).href);
      await copy.reaches("--lab", "memory", "--seed", "7", "--do", "flip 1 1");
      await copy.reaches(saved);
    });
  });
}

/**
 * What the browser's own decoder makes of a GIF.
 * @param {import("playwright-core").Page} viewer
 * @param {string} file
 */
async function describeGif(viewer, file) {
  await viewer.goto(pathToFileURL(file).href);
  return viewer.evaluate(async (letters) => {
    const data = Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0));
    const decoder = new ImageDecoder({ type: "image/gif", data });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const frames = decoder.tracks.selectedTrack?.frameCount ?? 0;
    /** @type {Uint8Array[]} */
    const pixels = [];
    for (const frameIndex of [0, frames - 1]) {
      const { image } = await decoder.decode({ frameIndex });
      const bytes = new Uint8Array(image.allocationSize());
      await image.copyTo(bytes);
      pixels.push(bytes);
    }
    const { naturalWidth: width, naturalHeight: height } = document.images[0];
    const moves = pixels[0].some((byte, index) => byte !== pixels[1][index]);
    return { frames, width, height, moves };
  }, readFileSync(file, "base64"));
}
