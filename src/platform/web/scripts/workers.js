// Hands errands to workers, each of which runs its own copy of the program.

/**
 * What a worker sends back.
 * @typedef {object} WorkerReport
 * @property {number} [fraction]
 * @property {{name: string, bytes: Uint8Array<ArrayBuffer>}} [download]
 * @property {Uint8Array} [answer]
 * @property {string} [failure]
 * @property {number} [millisecondsWorked]
 * @property {boolean} [isFit] Whether it can take another errand.
 */

/** An errand in the hands of a worker. */
class Assignment {
  /** @type {number | undefined} */ fraction;
  /** @type {Uint8Array | undefined} */ answer;
  /** @type {string | undefined} */ failure;
  millisecondsWorked = 0;
  #worker;
  #wake = () => {};

  /** @param {Worker} worker */
  constructor(worker) {
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#take(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#take({ failure: "this browser does not let the page work in the background" });
    };
  }

  /** @param {WorkerReport} report */
  #take({ fraction, download, answer, failure, millisecondsWorked = 0, isFit }) {
    if (fraction !== undefined) {
      this.fraction = fraction;
    } else if (download) {
      transfers.download(download.name, download.bytes);
    } else {
      Object.assign(this, { answer, failure, millisecondsWorked });
      if (isFit && workers.idle.length < workers.MAX_IDLE) {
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
      setTimeout(resolve, this.answer || this.failure ? 0 : 50);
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
   * @param {number} entry
   * @param {Uint8Array} question It lies in the program's memory, so it is copied.
   */
  assign(entry, question) {
    const worker = workers.idle.pop() ?? workers.hire();
    const copy = question.slice();
    worker.postMessage({ entry, question: copy }, [copy.buffer]);
    return new Assignment(worker);
  },

  hire() {
    // A page that was opened from disk cannot load a script, but it can make one.
    const scripts = ["bindings", "worker-script"].map((id) => loading.element(id).textContent ?? "");
    workers.scriptAddress ||= URL.createObjectURL(new Blob(scripts, { type: "text/javascript" }));
    const worker = new Worker(workers.scriptAddress);
    worker.postMessage(loading.module);
    return worker;
  },
};
