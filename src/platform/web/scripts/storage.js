// Local storage, which may be full or blocked. If it is blocked, even accessing it throws.

/* exported storage */
const storage = {
  /** @param {string} key */
  read(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },

  /**
   * @param {string} key
   * @param {string} entry
   * @returns {"written" | "full" | "blocked"}
   */
  write(key, entry) {
    try {
      localStorage.setItem(key, entry);
      return "written";
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return isFull ? "full" : "blocked";
    }
  },

  /** @param {string} key A key that {@link storage.keys} has listed. */
  remove(key) {
    localStorage.removeItem(key);
  },

  keys() {
    try {
      return Object.keys(localStorage);
    } catch {
      return [];
    }
  },
};
