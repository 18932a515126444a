// File input by drag and drop or the chooser, and file output as downloads.

/** @typedef {{name: string, bytes?: Uint8Array, failure?: string}} UserFile */

/* exported transfers */
const transfers = {
  /** All the files of one drop or choice are held in memory together. */
  MAX_MEGABYTES: 256,

  /**
   * @param {string} name
   * @param {BlobPart} contents
   */
  download(name, contents) {
    const link = document.createElement("a");
    // Without a MIME type, a browser may add its own extension to the name.
    link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    // Keep the URL valid for a while, because the browser may first ask where to save the file.
    setTimeout(() => URL.revokeObjectURL(link.href), 5 * 60_000);
  },

  /**
   * @param {boolean} allowsSeveral
   * @returns {Promise<UserFile[]>}
   */
  choose(allowsSeveral) {
    const input = document.createElement("input");
    input.type = "file";
    input.multiple = allowsSeveral;
    return new Promise((resolve) => {
      input.onchange = () => resolve(transfers.read([...(input.files ?? [])]));
      input.oncancel = () => resolve([]);
      input.click();
    });
  },

  /**
   * A dropped folder is replaced by the files in it.
   * @param {DataTransfer} drop Must be read before the event handler returns.
   */
  async readDrop(drop) {
    const items = [...drop.items].filter((item) => item.kind === "file");
    const groups = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      const folder = /** @type {FileSystemDirectoryEntry} */ (entry);
      return entry?.isDirectory ? transfers.filesIn(folder) : (item.getAsFile() ?? []);
    });
    return transfers.read((await Promise.all(groups)).flat());
  },

  /** @param {FileSystemDirectoryEntry} folder */
  async filesIn(folder) {
    const reader = folder.createReader();
    /** @type {File[]} */
    const files = [];
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) {
        return files.sort((a, b) => (a.name < b.name ? -1 : 1));
      }
      for (const entry of batch.filter(({ isFile, name }) => isFile && !name.startsWith("."))) {
        const file = /** @type {FileSystemFileEntry} */ (entry);
        files.push(await new Promise((resolve, reject) => file.file(resolve, reject)));
      }
    }
  },

  /** @param {File[]} files */
  async read(files) {
    /** @type {UserFile[]} */
    const results = [];
    let bytesLeft = transfers.MAX_MEGABYTES << 20;
    for (const file of files) {
      const { name } = file;
      if (file.size > bytesLeft) {
        const failure = `a browser's limit is ${transfers.MAX_MEGABYTES} MB of files at a time`;
        results.push({ name, failure });
        continue;
      }
      bytesLeft -= file.size;
      try {
        results.push({ name, bytes: new Uint8Array(await file.arrayBuffer()) });
      } catch {
        results.push({ name, failure: "the browser cannot read it" });
      }
    }
    return results;
  },
};
