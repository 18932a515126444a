// Sends tasks to Web Workers, each of which runs its own instance of the program.

/**
 * What a worker sends back.
 * @typedef {object} WorkerReport
 * @property {number} [fraction]
 * @property {{name: string, bytes: Uint8Array<ArrayBuffer>}} [download]
 * @property {Uint8Array} [result]
 * @property {string} [failure]
 * @property {number} [millisecondsWorked]
 * @property {boolean} [isReusable] Whether the worker can run another task.
 */

/** A task that has been sent to a worker. */
class RunningTask {
  /** @type {number | undefined} */ fraction;
  /** @type {Uint8Array | undefined} */ result;
  /** @type {string | undefined} */ failure;
  millisecondsWorked = 0;
  #worker;
  #wake = () => {};

  /** @param {Worker} worker */
  constructor(worker) {
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#handleReport(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#handleReport({ failure: "this browser does not let the page work in the background" });
    };
  }

  /** @param {WorkerReport} report */
  #handleReport({ fraction, download, result, failure, millisecondsWorked = 0, isReusable }) {
    if (fraction !== undefined) {
      this.fraction = fraction;
    } else if (download) {
      transfers.download(download.name, download.bytes);
    } else {
      Object.assign(this, { result, failure, millisecondsWorked });
      if (isReusable && workers.idle.length < workers.MAX_IDLE) {
        workers.idle.push(this.#worker);
      } else {
        this.stop();
      }
      this.#wake();
    }
  }

  /** @returns {Promise<void>} */
  wait() {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, this.result || this.failure ? 0 : 50);
    });
  }

  stop() {
    this.#worker.terminate();
  }
}

/* exported workers */
const workers = {
  MAX_IDLE: 2,
  /** @type {Worker[]} */
  idle: [],
  scriptAddress: "",

  /**
   * @param {number} tableIndex
   * @param {Uint8Array} request A view of WebAssembly memory, so it must be copied.
   */
  assign(tableIndex, request) {
    const worker = workers.idle.pop() ?? workers.create();
    const copy = request.slice();
    worker.postMessage({ tableIndex, request: copy }, [copy.buffer]);
    return new RunningTask(worker);
  },

  create() {
    // A page opened from disk cannot load a worker's script from a file, so build it as a blob.
    const scripts = ["bindings", "worker-script"].map((id) => loading.element(id).textContent ?? "");
    workers.scriptAddress ||= URL.createObjectURL(new Blob(scripts, { type: "text/javascript" }));
    const worker = new Worker(workers.scriptAddress);
    worker.postMessage(loading.module);
    return worker;
  },
};
