// The page round the canvas: its address, its screen, and what happens to it.

/** @typedef {{link?: string, autosave?: string, files?: GivenFile[]}} Arrival */

/* exported page */
const page = {
  /** @type {Arrival[]} */
  arrivals: [],
  /** What the program has handed over. */
  app: { wake() {}, json: () => "", leave: () => true },
  hasFrame: false,
  isPresenting: false,
  hasSlides: false,
  /** The autosave that the address was last told of. */
  autosave: "",

  canvas() {
    return /** @type {HTMLCanvasElement} */ (loading.element("workbench"));
  },

  /**
   * @param {() => void} wake Asks for a frame.
   * @param {() => string} json
   * @param {() => boolean} leave Saves, and tells whether no work would be lost.
   */
  start(wake, json, leave) {
    page.app = { wake, json, leave };
    page.readAddress();
    // Unlike hashchange, this also comes when the link that is in the address bar is opened again.
    addEventListener("popstate", page.readAddress);
    addEventListener("drop", page.takeDrop, { capture: true });
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) {
        page.arrive({});
      }
    });
    // A tablet ends a hidden page without a word.
    document.addEventListener("visibilitychange", () => document.hidden && leave());
    addEventListener("pagehide", leave);
    addEventListener("beforeunload", (event) => leave() || event.preventDefault());
  },

  /** @param {unknown} reason */
  fail(reason) {
    loading.fail(`steplab cannot start in this browser: ${reason}`);
  },

  /** @param {Arrival} arrival */
  arrive(arrival) {
    page.arrivals.push(arrival);
    page.app.wake();
  },

  nextArrival() {
    return page.arrivals.shift();
  },

  readAddress() {
    const fragment = location.hash.slice(1);
    const link = fragment.includes("=") ? fragment : loading.element("link").textContent;
    page.autosave = "";
    page.arrive({ link: link ?? "", autosave: history.state?.autosave });
  },

  /** @param {DragEvent} event */
  async takeDrop(event) {
    event.preventDefault();
    event.stopPropagation();
    if (event.dataTransfer) {
      page.arrive({ files: await transfers.readDrop(event.dataTransfer) });
    }
  },

  /**
   * Each entry in a tab's history has a state of its own, which outlives a reload. So every tab
   * comes back to its own work, and Back to the work before a link.
   * @param {string} autosave
   * @param {boolean} keepsLink
   */
  noteWork(autosave, keepsLink) {
    // A browser that sends no event for that still clears the entry's state.
    if (autosave !== page.autosave || history.state === null) {
      page.autosave = autosave;
      page.setAddress(keepsLink ? location.hash : "");
    }
  },

  /** @param {string} fragment With its `#`, or empty. */
  setAddress(fragment) {
    const address = new URL(location.href);
    address.hash = fragment;
    try {
      history.replaceState({ autosave: page.autosave }, "", address);
    } catch {
      // A sandboxed iframe may not. Its work is then found under Recent.
    }
    return address.href;
  },

  /**
   * @param {string} message
   * @param {boolean} isBusy
   * @param {boolean} isPresenting
   * @param {boolean} hasSlides
   */
  noteStatus(message, isBusy, isPresenting, hasSlides) {
    page.hasSlides = hasSlides;
    if (!page.hasFrame) {
      page.hasFrame = true;
      loading.finish();
      keys.listen();
    }
    const status = loading.element("status");
    if (status.textContent !== message) {
      status.textContent = message;
    }
    page.canvas().ariaBusy = String(isBusy);
    // Only now is the scene of the address on show.
    if (!isBusy && !("steplab" in window)) {
      Object.assign(window, { steplab: { json: page.app.json } });
      setTimeout(() => dispatchEvent(new Event("steplab-ready")));
    }
    if (isPresenting !== page.isPresenting) {
      page.isPresenting = isPresenting;
      page.fillScreen(isPresenting);
    }
  },

  /** @param {boolean} isWanted */
  async fillScreen(isWanted) {
    try {
      await (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      // Where it is not allowed, presenting fills the page.
    }
  },

  /**
   * Gives a sentence that says what became of the link.
   * @param {string} fragment
   */
  async shareLink(fragment) {
    const address = page.setAddress(`#${fragment}`);
    const reach = location.protocol === "file:" ? " It works only on this computer." : "";
    if (await page.copy(address)) {
      return `The link is on the clipboard.${reach}`;
    }
    return window === window.top
      ? `The link is in the address bar: copy it from there.${reach}`
      : "This frame may not use the clipboard, so no link was copied. Use Save as page.";
  },

  /** @param {string} text */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // Without https, or in an iframe, only the older way is left.
      const field = document.body.appendChild(document.createElement("textarea"));
      field.value = text;
      field.select();
      const isCopied = document.execCommand("copy");
      field.remove();
      page.canvas().focus({ preventScroll: true });
      return isCopied;
    }
  },
};
