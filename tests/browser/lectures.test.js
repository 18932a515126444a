// Lessons and lectures, in a page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { AT, VIEWPORT } from "./places.js";
import { Tab, launch, serve } from "./support.js";

const browser = await launch();
after(() => browser.close());
const SITE = `${await serve()}/web/`;

/**
 * @param {import("node:test").TestContext} t
 * @param {string} link
 */
async function open(t, link) {
  const context = await browser.newContext({ viewport: VIEWPORT });
  t.after(() => context.close());
  return Tab.open(context, SITE + link);
}

/** @param {Tab} tab */
async function savedSlides(tab) {
  await tab.press("Shift+S");
  return JSON.parse(readFileSync(await tab.download(() => tab.press("Enter")), "utf8")).slides;
}

test("the home page opens a lesson, whose answers are saved", async (t) => {
  const tab = await open(t, "");
  await tab.click(...AT.firstLessonAtHome);
  await tab.reaches("--lesson", "cancellation");
  await tab.press("2");
  assert.deepEqual((await savedSlides(tab))[0].answer, { choice: 2 });
});

test("a number is answered by typing it", async (t) => {
  const tab = await open(t, "#lesson=naive&slide=3");
  await tab.reaches("--lesson", "naive", "--slide", "3");
  await tab.press("2", "7", "Enter");
  assert.deepEqual((await savedSlides(tab))[2].answer, { number: 27 });
});

test("a lecture outlives a reload, is given with a clicker, and exports as a PDF", async (t) => {
  const tab = await open(t, "#lab=shuffle&seed=7");
  const moments = [];
  for (const key of ["Space", "Space", "e", "n", "1", "Space", "Space", "e"]) {
    await tab.press(key, "a");
    await tab.type(`Note ${moments.length + 1}`);
    await tab.press("Enter");
    const { lab, step } = await tab.state();
    moments.push({ lab, step });
  }
  await tab.reload();
  await tab.becomesIdle();

  await tab.press("F5");
  await tab.page.waitForFunction(() => document.fullscreenElement);
  for (const moment of moments) {
    await tab.page.waitForFunction(({ lab, step }) => {
      const state = JSON.parse(window.steplab?.json() ?? "{}");
      return state.lab === lab && state.step === step;
    }, moment);
    await tab.press("F5", "b", ".", "PageDown");
  }
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.frames();

  const pdf = readFileSync(await tab.export("talk.pdf"), "latin1");
  assert.equal(pdf.match(/MediaBox/g)?.length, moments.length);
  const notes = (await savedSlides(tab)).map((/** @type {{note: string}} */ slide) => slide.note);
  assert.deepEqual(notes, moments.map((_, index) => `Note ${index + 1}`));
});
