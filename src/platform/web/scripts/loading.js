// Loads the compiled program, from a separate file or from inside the page, and starts it.

const loading = {
  /** A copy of the document as it was loaded, before any script changed it. */
  original: document.documentElement,
  /** @type {Uint8Array[]} The program, still compressed. */
  chunks: [],
  /** @type {WebAssembly.Module | undefined} */
  module: undefined,

  /** @param {string} id */
  element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  },

  async start() {
    loading.original = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
    const { file } = loading.element("program").dataset;
    if (file && location.protocol === "file:") {
      // A page opened from disk cannot fetch files, so switch to the single-file page.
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
    addEventListener("error", loading.reportCrash);
    addEventListener("unhandledrejection", loading.reportCrash);
    await wasm_bindgen({ module_or_path: loading.module });
  },

  /**
   * On an emulated screen, as in developer tools, `devicePixelContentBoxSize` is wrong. Removing
   * that property makes eframe calculate the size itself.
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

  /** Returns whether WebGL is available. eframe later gets the same context. */
  startWebGl() {
    const canvas = page.canvas();
    canvas.addEventListener("webglcontextlost", () => {
      loading.fail("The browser has stopped WebGL for steplab. Reload to continue your work.");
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
   * The program is stored gzipped, because a plain web host may not compress it.
   * @param {string | undefined} file
   */
  async compile(file) {
    const response = file ? await fetch(file) : new Response(loading.embeddedProgram());
    if (!response.ok || !response.body) {
      throw new Error(`${file} is missing`);
    }
    const program = response.body
      .pipeThrough(new TransformStream({ transform: loading.recordChunk }))
      .pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": "application/wasm" };
    return WebAssembly.compileStreaming(new Response(program, { headers }));
  },

  /**
   * @param {Uint8Array} chunk
   * @param {TransformStreamDefaultController} controller
   */
  recordChunk(chunk, controller) {
    loading.chunks.push(chunk);
    const bar = /** @type {HTMLProgressElement} */ (loading.element("bar"));
    bar.value += chunk.length;
    controller.enqueue(chunk);
  },

  embeddedProgram() {
    const binary = atob(loading.element("program").textContent ?? "");
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) {
      bytes[index] = binary.charCodeAt(index);
    }
    return bytes;
  },

  /** Builds the single-file `steplab.html`. This also works from `index.html`. */
  pageAsOneFile() {
    const copy = /** @type {HTMLElement} */ (loading.original.cloneNode(true));
    const program = /** @type {HTMLElement} */ (copy.querySelector("#program"));
    program.textContent = btoa(loading.chunks.map(loading.toBinaryString).join(""));
    delete program.dataset.file;
    return new TextEncoder().encode(`<!doctype html>\n${copy.outerHTML}\n`);
  },

  /** @param {Uint8Array} bytes */
  toBinaryString(bytes) {
    const BATCH_SIZE = 8192;
    let binary = "";
    for (let start = 0; start < bytes.length; start += BATCH_SIZE) {
      binary += String.fromCharCode(...bytes.subarray(start, start + BATCH_SIZE));
    }
    return binary;
  },

  finish() {
    loading.element("cover").hidden = true;
  },

  /** @param {ErrorEvent | PromiseRejectionEvent} event */
  reportCrash(event) {
    if (("error" in event ? event.error : event.reason) instanceof WebAssembly.RuntimeError) {
      loading.fail("steplab has crashed. Reload to continue from the autosave.");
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
