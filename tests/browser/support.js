// A browser, a plain web host on loopback, and the desktop's program to compare with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const FROM_DISK = pathToFileURL(path.join(TARGET, "web/steplab.html")).href;
const PATIENCE_MS = 60_000;

/** A folder for downloads, which goes when the process ends. */
export const SCRATCH = mkdtempSync(path.join(tmpdir(), "steplab-browser-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

/**
 * Runs the desktop's program, and gives what it printed.
 * @param {string[]} words
 */
export function desktop(...words) {
  const env = { ...process.env, STEPLAB_SEED: "2718" };
  return execFileSync(path.join(TARGET, "debug/steplab"), words, { encoding: "utf8", env }).trim();
}

/** A page that is given no seed draws one from `Math.random`. This makes that the same every time. */
function fixRandomNumbers() {
  let state = 2718;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/**
 * Starts a browser in which no page can draw a random seed.
 * @param {string[]} flags
 */
export async function launch(...flags) {
  const name = process.env.STEPLAB_BROWSER ?? "chromium";
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const executablePath = folders.map((folder) => path.resolve(folder, name)).find(existsSync);
  assert(executablePath, `${name} is not on the path: install it, or set STEPLAB_BROWSER`);
  const softwareWebGl = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  const browser = await chromium.launch({ executablePath, args: [...softwareWebGl, ...flags] });
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => {
    const context = await newContext(options);
    await context.addInitScript(fixRandomNumbers);
    return context;
  };
  return browser;
}

/**
 * Serves `target/` from a sub-folder, with no compression and no special headers.
 * @param {Record<string, string>} otherPages By name.
 */
export async function serve(otherPages = {}) {
  const server = createServer(({ url = "" }, response) => {
    const name = url.replace(/^\/course\//, "").replace(/\/$/, "/index.html");
    const file = path.join(TARGET, name);
    if (name in otherPages || (/^web[\w-]*\/[\w.-]+$/.test(name) && existsSync(file))) {
      const type = name.endsWith(".html") ? "text/html" : "application/octet-stream";
      response.writeHead(200, { "Content-Type": type }).end(otherPages[name] ?? readFileSync(file));
    } else {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  server.unref();
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}/course`;
}

/**
 * Waits until a check passes, and fails with its last complaint if it never does.
 * @param {() => Promise<unknown>} check
 */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (complaint) {
      if (Date.now() > deadline) {
        throw complaint;
      }
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

/** One tab with steplab in it, used as a person would. */
export class Tab {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    this.frame = page.mainFrame();
    page.setDefaultTimeout(PATIENCE_MS);
  }

  /**
   * @param {import("playwright-core").BrowserContext} context
   * @param {string} address
   */
  static async open(context, address) {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(address);
    await tab.ready();
    return tab;
  }

  async ready() {
    await this.frame.waitForFunction(() => window.steplab);
    await this.frames();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** Lets a few frames pass, in which a menu opens or a dialog takes the keys. */
  async frames() {
    await this.frame.evaluate(async () => {
      for (let count = 0; count < 5; count++) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames();
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  /**
   * Replaces the text of the field that has the focus.
   * @param {string} text
   */
  async type(text) {
    await this.press("Control+a");
    await this.page.keyboard.insertText(text);
    await this.frames();
  }

  /** @param {string} text */
  async paste(text) {
    await this.frame.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const event = new ClipboardEvent("paste", { clipboardData, bubbles: true });
      document.activeElement?.dispatchEvent(event);
    }, text);
    await this.frames();
  }

  /**
   * Drops real files or folders, as a file manager does.
   * @param {string[]} files
   */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
    await session.detach();
    await this.frames();
  }

  /**
   * Gives the path of the file that the action downloads.
   * @param {() => Promise<unknown>} action
   */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const file = path.join(SCRATCH, download.suggestedFilename());
    await download.saveAs(file);
    await this.becomesIdle();
    return file;
  }

  /** @param {string} name Its ending chooses the format. */
  async export(name) {
    await this.press("Shift+E");
    await this.type(name);
    return this.download(() => this.press("Enter"));
  }

  json() {
    return this.frame.evaluate(() => window.steplab?.json() ?? "");
  }

  async state() {
    return JSON.parse(await this.json());
  }

  /**
   * Waits until the page's state is, to the letter, what `steplab run` prints for a scene.
   * @param {string[]} scene
   */
  async reaches(...scene) {
    const expected = desktop("run", ...scene, "--json");
    await eventually(async () => assert.equal(await this.json(), expected));
    await this.becomesIdle();
  }

  /** @param {RegExp} pattern */
  async says(pattern) {
    await eventually(async () => assert.match(await this.notice(), pattern));
  }

  async notice() {
    return (await this.frame.textContent("#status")) ?? "";
  }

  async becomesBusy() {
    await this.frame.waitForSelector("canvas[aria-busy=true]");
  }

  async becomesIdle() {
    await this.frame.waitForSelector("canvas[aria-busy=false]");
    await this.frames();
  }
}
