// What the browser does in its own way: files, the chooser, workers and the screen.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";

import { AT, VIEWPORT } from "./places.js";
import { ROOT, SCRATCH, Tab, desktop, eventually, launch, serve } from "./support.js";

const browser = await launch();
after(() => browser.close());
const SITE = `${await serve()}/web/`;

/** @type {import("playwright-core").BrowserContext} */
let context;
beforeEach(async () => {
  context = await browser.newContext({ viewport: VIEWPORT });
});
afterEach(() => context.close());

/** @param {string} link */
const open = (link) => Tab.open(context, SITE + link);
/** @param {string} name */
const data = (name) => path.join(ROOT, "tests/data", name);

test("every export is a download that holds what the desktop's does", async () => {
  const scene = ["--lab", "shuffle", "--seed", "7", "--do", "swap 3"];
  const tab = await open("#lab=shuffle&seed=7&do=swap+3");
  for (const name of ["bars.png", "bars.svg"]) {
    await tab.press("Shift+E");
    await tab.type(name);
    await tab.click(...AT.withReplay);
    const picture = await tab.download(() => tab.click(...AT.exportButton));
    assert.equal(desktop("run", picture, "--json"), desktop("run", ...scene, "--json"));
  }
  const theirs = path.join(SCRATCH, "desktop.csv");
  desktop("export", ...scene, "-o", theirs);
  assert.deepEqual(readFileSync(await tab.export("swaps.csv")), readFileSync(theirs));

  await tab.press("Shift+E");
  await tab.type("set.png");
  await tab.click(...AT.numberedFrames);
  const zip = await tab.download(() => tab.click(...AT.exportButtonWithFrames));
  assert.equal(path.basename(zip), "set.zip");
  const names = new Set(readFileSync(zip, "latin1").match(/set-\d{4}\.png/g));
  assert.equal(names.size, 7);
});

test("a download keeps the name that was offered, however many came before it", async () => {
  const tab = await open("#lab=pig&seed=7");
  for (let count = 0; count < 2; count++) {
    await tab.press("Shift+E");
    assert.equal(path.basename(await tab.download(() => tab.press("Enter"))), "pig-7.png");
  }
});

test("a screenshot is the page at its size", async () => {
  const tab = await open("#lab=pig&seed=7");
  const png = readFileSync(await tab.download(() => tab.press("i")));
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [VIEWPORT.width, VIEWPORT.height]);
  assert(png.length > 20_000, "it is blank");
});

test("Open uses the browser's chooser, and Save then downloads under that name", async () => {
  const tab = await open("");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Control+o")]);
  await chooser.setFiles(data("format-2/lecture.steplab"));
  await tab.reaches(data("format-2/lecture.steplab"));
  const saved = await tab.download(() => tab.press("Control+s"));
  assert.equal(path.basename(saved), "lecture.steplab");
  const stored = readFileSync(data("format-2/lecture.steplab"), "utf8");
  assert.equal(readFileSync(saved, "utf8"), stored.replace('"version": 2', '"version": 5'));
});

test("a dropped folder of outputs gives the desktop's mark sheet", async () => {
  const folder = data("samples/shuffle");
  const tab = await open("#lab=shuffle");
  await tab.drop(folder);
  await tab.page.waitForTimeout(1000);
  await tab.becomesIdle();
  await tab.click(...AT.saveMarkSheet);
  const sheet = readFileSync(await tab.download(() => tab.press("Enter")), "utf8");
  const expected = desktopEvenIfFaulty("check", "shuffle", folder, "--csv").replaceAll(`${folder}/`, "");
  assert.equal(sheet.trim(), expected);
});

test("pasted output is checked", async () => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const tab = await open("#lab=shuffle&panel=check");
  await tab.paste(readFileSync(data("samples/shuffle/java-sattolo.txt"), "utf8"));
  await eventually(async () => {
    await tab.click(...AT.copyVerdict);
    assert.match(await tab.page.evaluate(() => navigator.clipboard.readText()), /^pasted text: fault.*cycle/);
  });
});

test("a script may recurse as deeply as on the desktop, and no deeper", async () => {
  const tab = await open("#lab=shuffle&seed=7&do=size+200");
  const scripts = {
    deep: "fn mix(i, n) { if i < n { swap(i, random(i, n)); mix(i + 1, n); } } mix(0, n);",
    endless: "fn mix(i) { mix(i + 1) } mix(0);",
    spinning: "loop { }",
  };
  const mistakes = [];
  for (const [name, text] of Object.entries(scripts)) {
    const file = path.join(SCRATCH, `${name}.rhai`);
    writeFileSync(file, text);
    await tab.paste("#lab=shuffle&seed=7&do=size+200");
    await tab.reaches("--lab", "shuffle", "--seed", "7", "--do", "size 200");
    await tab.drop(file);
    await tab.reaches("#lab=shuffle&seed=7&do=size+200", "--script", file);
    mistakes.push((await tab.state()).state.error?.message);
  }
  assert.match(mistakes.join("|"), /^\|calls are nested deeper.*\|still running/);
});

/** @param {string[]} words */
function desktopEvenIfFaulty(...words) {
  try {
    return desktop(...words);
  } catch (error) {
    return /** @type {{stdout: string}} */ (error).stdout.trim();
  }
}
