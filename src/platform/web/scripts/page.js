// The web page around the canvas: its URL, full-screen mode and events.

/** @typedef {{link?: string, autosave?: string, panel?: string, files?: UserFile[]}} PageEvent */

/* exported page */
const page = {
  /** @type {PageEvent[]} */
  events: [],
  /** Callbacks into the Rust program. */
  app: { wake() {}, json: () => "", leave: () => true },
  hasFrame: false,
  isPresenting: false,
  hasSlides: false,
  /** The autosave and the panel that were last stored in the history entry. */
  autosave: "",
  panel: "",

  canvas() {
    return /** @type {HTMLCanvasElement} */ (loading.element("workbench"));
  },

  /**
   * @param {() => void} wake Requests a repaint.
   * @param {() => string} json
   * @param {() => boolean} leave Saves, and returns true if no work would be lost.
   */
  start(wake, json, leave) {
    page.app = { wake, json, leave };
    page.readAddress();
    // Unlike hashchange, popstate also fires when the current link is opened again.
    addEventListener("popstate", page.readAddress);
    addEventListener("drop", page.handleDrop, { capture: true });
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) {
        page.queueEvent({});
      }
    });
    // A tablet may close a hidden page without any event, so save as soon as it is hidden.
    document.addEventListener("visibilitychange", () => document.hidden && leave());
    addEventListener("pagehide", leave);
    addEventListener("beforeunload", (event) => leave() || event.preventDefault());
  },

  /** @param {unknown} reason */
  fail(reason) {
    loading.fail(`steplab cannot start in this browser: ${reason}`);
  },

  /** @param {PageEvent} event */
  queueEvent(event) {
    page.events.push(event);
    page.app.wake();
  },

  nextEvent() {
    return page.events.shift();
  },

  readAddress() {
    const fragment = location.hash.slice(1);
    const link = fragment.includes("=") ? fragment : loading.element("link").textContent;
    // Chromium keeps the history entry's state when the current link is opened again. That state
    // names the work that is already shown, and the user is asking for the link instead.
    const stored = history.state?.autosave;
    const autosave = stored === page.autosave ? undefined : stored;
    page.autosave = "";
    page.queueEvent({ link: link ?? "", autosave, panel: history.state?.panel });
  },

  /** @param {DragEvent} event */
  async handleDrop(event) {
    event.preventDefault();
    event.stopPropagation();
    if (event.dataTransfer) {
      page.queueEvent({ files: await transfers.readDrop(event.dataTransfer) });
    }
  },

  /**
   * Stores the autosave's name in the tab's history entry, which survives a reload. Each tab then
   * restores its own work, and Back returns to the work from before a link was opened.
   * @param {string} autosave
   * @param {boolean} keepsLink
   * @param {string} panel
   */
  rememberAutosave(autosave, keepsLink, panel) {
    // Reopening the current link clears the state, even in browsers that fire no event for it.
    if (autosave !== page.autosave || history.state === null) {
      page.autosave = autosave;
      page.setAddress(keepsLink ? location.hash : "");
    }
    if (panel !== page.panel) {
      page.panel = panel;
      page.setAddress(location.hash);
    }
  },

  /** @param {string} fragment With its `#`, or empty. */
  setAddress(fragment) {
    const address = new URL(location.href);
    address.hash = fragment;
    try {
      history.replaceState({ autosave: page.autosave, panel: page.panel }, "", address);
    } catch {
      // A sandboxed iframe may not change its history. Its work can still be found under Recent.
    }
    return address.href;
  },

  /**
   * @param {string} message
   * @param {boolean} isBusy
   * @param {boolean} isPresenting
   * @param {boolean} hasSlides
   */
  setStatus(message, isBusy, isPresenting, hasSlides) {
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
    // Announce readiness only now, when the scene from the URL has been loaded and shown.
    if (!isBusy && !("steplab" in window)) {
      Object.assign(window, { steplab: { json: page.app.json } });
      setTimeout(() => dispatchEvent(new Event("steplab-ready")));
    }
    if (isPresenting !== page.isPresenting) {
      page.isPresenting = isPresenting;
      page.setFullScreen(isPresenting);
    }
  },

  /** @param {boolean} isWanted */
  async setFullScreen(isWanted) {
    try {
      await (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      // If full screen is not allowed, the presentation just fills the page.
    }
  },

  /**
   * Copies the link, and returns a status message for the user.
   * @param {string} fragment
   */
  async shareLink(fragment) {
    const address = page.setAddress(`#${fragment}`);
    const caveat = location.protocol === "file:" ? " It works only on this computer." : "";
    if (await page.copy(address)) {
      return `The link is on the clipboard.${caveat}`;
    }
    return window === window.top
      ? `The link is in the address bar: copy it from there.${caveat}`
      : "This frame may not use the clipboard, so no link was copied. Use Save as page.";
  },

  /**
   * Rejects if the browser refuses.
   * @param {Uint8Array} rgba
   * @param {number} width
   */
  async copyPicture(rgba, width) {
    const pixels = new ImageData(new Uint8ClampedArray(rgba), width);
    const canvas = new OffscreenCanvas(pixels.width, pixels.height);
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    await navigator.clipboard.write([new ClipboardItem({ "image/png": canvas.convertToBlob() })]);
  },

  /** @param {string} text */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // The clipboard API may be blocked without HTTPS or in an iframe, so use `execCommand`.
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
