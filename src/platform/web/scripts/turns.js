// Lets a job give way to the frames.

/* exported turns */
const turns = {
  /**
   * A timer would do, but a hidden tab gets only one a second.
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
