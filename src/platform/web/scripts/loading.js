// Gets the compiled program, from its own file or from inside the page, and starts it.

const loading = {
  /** The page as it came, before anything in it has changed. */
  pristine: document.documentElement,
  /** @type {Uint8Array[]} The program, still compressed. */
  pieces: [],
  /** @type {WebAssembly.Module | undefined} */
  module: undefined,

  /** @param {string} id */
  element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  },

  async start() {
    loading.pristine = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
    const { file } = loading.element("program").dataset;
    if (file && location.protocol === "file:") {
      // From disk a page can fetch nothing.
      location.replace(`steplab.html${location.hash}`);
      return;
    }
    if (!window.WebAssembly || !window.DecompressionStream) {
      loading.fail("This browser is too old for steplab. Update it, or try another.");
      return;
    }
    const compiling = loading.compile(file);
    if (!loading.startWebGl()) {
      compiling.catch(() => {});
      return;
    }
    try {
      loading.module = await compiling;
    } catch (error) {
      loading.fail(`steplab could not be loaded. Check the connection, and reload. (${error})`);
      return;
    }
    loading.watchPixelCount();
    addEventListener("error", loading.noteCrash);
    addEventListener("unhandledrejection", loading.noteCrash);
    await wasm_bindgen({ module_or_path: loading.module });
  },

  /**
   * On an emulated screen, as in a browser's developer tools, the exact count of pixels is wrong.
   * Where there is no such count, eframe works it out.
   */
  watchPixelCount() {
    const observer = new ResizeObserver(([{ devicePixelContentBoxSize, contentRect }]) => {
      const expected = contentRect.width * devicePixelRatio;
      if (Math.abs(devicePixelContentBoxSize?.[0].inlineSize - expected) > 2) {
        Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
      }
    });
    observer.observe(page.canvas());
  },

  /** Tells whether it could. eframe is later given this same context. */
  startWebGl() {
    const canvas = page.canvas();
    canvas.addEventListener("webglcontextlost", () => {
      loading.fail("The browser has taken WebGL away from steplab. Reload to go on with your work.");
    });
    if (canvas.getContext("webgl2") ?? canvas.getContext("webgl")) {
      return true;
    }
    loading.fail(
      "steplab draws with WebGL, which this browser lacks or has turned off. " +
        "Turn on graphics acceleration in its settings, or try another browser.",
    );
    return false;
  },

  /**
   * It comes compressed, because a plain web host does not compress it on the way.
   * @param {string | undefined} file
   */
  async compile(file) {
    const response = file ? await fetch(file) : new Response(loading.embeddedProgram());
    if (!response.ok || !response.body) {
      throw new Error(`${file} is missing`);
    }
    const program = response.body
      .pipeThrough(new TransformStream({ transform: loading.takePiece }))
      .pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": "application/wasm" };
    return WebAssembly.compileStreaming(new Response(program, { headers }));
  },

  /**
   * @param {Uint8Array} piece
   * @param {TransformStreamDefaultController} onward
   */
  takePiece(piece, onward) {
    loading.pieces.push(piece);
    const bar = /** @type {HTMLProgressElement} */ (loading.element("bar"));
    bar.value += piece.length;
    onward.enqueue(piece);
  },

  embeddedProgram() {
    const letters = atob(loading.element("program").textContent ?? "");
    const bytes = new Uint8Array(letters.length);
    for (let index = 0; index < bytes.length; index++) {
      bytes[index] = letters.charCodeAt(index);
    }
    return bytes;
  },

  /** The bytes of `steplab.html`, whichever of the two pages this is. */
  pageAsOneFile() {
    const copy = /** @type {HTMLElement} */ (loading.pristine.cloneNode(true));
    const program = /** @type {HTMLElement} */ (copy.querySelector("#program"));
    program.textContent = btoa(loading.pieces.map(loading.asLetters).join(""));
    delete program.dataset.file;
    return new TextEncoder().encode(`<!doctype html>\n${copy.outerHTML}\n`);
  },

  /** @param {Uint8Array} bytes */
  asLetters(bytes) {
    const AT_A_TIME = 8192;
    let letters = "";
    for (let start = 0; start < bytes.length; start += AT_A_TIME) {
      letters += String.fromCharCode(...bytes.subarray(start, start + AT_A_TIME));
    }
    return letters;
  },

  finish() {
    loading.element("cover").hidden = true;
  },

  /** @param {ErrorEvent | PromiseRejectionEvent} event */
  noteCrash(event) {
    if (("error" in event ? event.error : event.reason) instanceof WebAssembly.RuntimeError) {
      loading.fail("steplab has stopped by a fault of its own. Reload to go on from its autosave.");
    }
  },

  /** @param {string} sentence */
  fail(sentence) {
    loading.element("sentence").textContent = sentence;
    loading.element("bar").hidden = true;
    loading.element("cover").hidden = false;
  },
};

addEventListener("DOMContentLoaded", loading.start);
