// Lets a job yield, so that the browser can draw a frame.

/* exported turns */
const turns = {
  /**
   * Uses a message channel, because timers in a hidden tab fire only once per second.
   * @returns {Promise<unknown>}
   */
  pause() {
    const { port1, port2 } = new MessageChannel();
    return new Promise((resume) => {
      port1.onmessage = resume;
      port2.postMessage(null);
    }).finally(() => port1.close());
  },
};
