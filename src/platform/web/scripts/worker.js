// A Web Worker's script. It starts an instance of the program, and runs one task at a time.

/* exported transfers */
const transfers = {
  /**
   * Only the page can start a download.
   * @param {string} name
   * @param {Uint8Array} contents A view of WebAssembly memory, so it must be copied.
   */
  download(name, contents) {
    const bytes = contents.slice();
    postMessage({ download: { name, bytes } }, [bytes.buffer]);
  },
};

const worker = {
  /** WebAssembly memory never shrinks, so a worker that has used more than this is not reused. */
  MAX_BYTES_KEPT: 128 << 20,
  /** @type {WebAssembly.Table | undefined} */
  functions: undefined,
  /** @type {WebAssembly.Memory | undefined} */
  memory: undefined,
  currentRequest: new Uint8Array(),
  began: 0,

  /** @param {WebAssembly.Table} functions */
  serve(functions) {
    worker.functions = functions;
  },

  /** @param {{tableIndex: number, request: Uint8Array<ArrayBuffer>}} task */
  run({ tableIndex, request }) {
    worker.currentRequest = request;
    worker.began = performance.now();
    try {
      worker.functions?.get(tableIndex)();
    } catch {
      // The program crashed in the middle of the task, so this instance cannot be reused.
      const failure =
        "the work needs more memory, or deeper calls, than a browser allows: try steplab on the desktop";
      postMessage({ failure });
    }
  },

  requestBytes() {
    return worker.currentRequest;
  },

  /** @param {number} fraction */
  report(fraction) {
    postMessage({ fraction });
  },

  /** @param {Uint8Array} bytes A view of WebAssembly memory, so it must be copied. */
  sendResult(bytes) {
    const result = bytes.slice();
    postMessage({ result, ...worker.statistics() }, [result.buffer]);
  },

  /** @param {string} failure */
  fail(failure) {
    postMessage({ failure, ...worker.statistics() });
  },

  statistics() {
    return {
      millisecondsWorked: performance.now() - worker.began,
      isReusable: (worker.memory?.buffer.byteLength ?? 0) < worker.MAX_BYTES_KEPT,
    };
  },
};

// The first message is the compiled program. Every later message is a task.
onmessage = ({ data: module }) => {
  worker.memory = wasm_bindgen.initSync({ module }).memory;
  onmessage = ({ data: task }) => worker.run(task);
};
