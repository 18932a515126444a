// The whole of a worker: it starts a copy of the program, and runs one errand at a time.

/* exported transfers */
const transfers = {
  /**
   * Only the page can start a download.
   * @param {string} name
   * @param {Uint8Array} contents It lies in the program's memory, so it is copied.
   */
  download(name, contents) {
    const bytes = contents.slice();
    postMessage({ download: { name, bytes } }, [bytes.buffer]);
  },
};

const worker = {
  /** WebAssembly gives no memory back, so a worker that has needed more than this is let go. */
  MAX_BYTES_KEPT: 128 << 20,
  /** @type {WebAssembly.Table | undefined} */
  functions: undefined,
  /** @type {WebAssembly.Memory | undefined} */
  memory: undefined,
  currentQuestion: new Uint8Array(),
  began: 0,

  /** @param {WebAssembly.Table} functions */
  serve(functions) {
    worker.functions = functions;
  },

  /** @param {{entry: number, question: Uint8Array<ArrayBuffer>}} errand */
  run({ entry, question }) {
    worker.currentQuestion = question;
    worker.began = performance.now();
    try {
      worker.functions?.get(entry)();
    } catch {
      // The program has stopped halfway, so this copy of it is of no more use.
      const failure =
        "the work needs more memory, or deeper calls, than a browser allows: try steplab on the desktop";
      postMessage({ failure });
    }
  },

  question() {
    return worker.currentQuestion;
  },

  /** @param {number} fraction */
  report(fraction) {
    postMessage({ fraction });
  },

  /** @param {Uint8Array} bytes They lie in the program's memory, so they are copied. */
  answer(bytes) {
    const answer = bytes.slice();
    postMessage({ answer, ...worker.account() }, [answer.buffer]);
  },

  /** @param {string} failure */
  fail(failure) {
    postMessage({ failure, ...worker.account() });
  },

  account() {
    return {
      millisecondsWorked: performance.now() - worker.began,
      isFit: (worker.memory?.buffer.byteLength ?? 0) < worker.MAX_BYTES_KEPT,
    };
  },
};

// The first message is the compiled program, and every later one an errand.
onmessage = ({ data: module }) => {
  worker.memory = wasm_bindgen.initSync({ module }).memory;
  onmessage = ({ data: errand }) => worker.run(errand);
};
