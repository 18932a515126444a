// Files on their way in, by a drop or the chooser, and out, as downloads.

/** @typedef {{name: string, bytes?: Uint8Array, failure?: string}} GivenFile */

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
    // With no type, a browser may add an ending of its own to the name.
    link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    // The browser may first ask where to put it.
    setTimeout(() => URL.revokeObjectURL(link.href), 5 * 60_000);
  },

  /**
   * @param {boolean} allowsSeveral
   * @returns {Promise<GivenFile[]>}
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
   * A dropped folder stands for the files in it.
   * @param {DataTransfer} drop It must be read before its event is over.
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
      const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (some.length === 0) {
        return files.sort((a, b) => (a.name < b.name ? -1 : 1));
      }
      for (const entry of some.filter(({ isFile, name }) => isFile && !name.startsWith("."))) {
        const file = /** @type {FileSystemFileEntry} */ (entry);
        files.push(await new Promise((resolve, reject) => file.file(resolve, reject)));
      }
    }
  },

  /** @param {File[]} files */
  async read(files) {
    /** @type {GivenFile[]} */
    const given = [];
    let room = transfers.MAX_MEGABYTES << 20;
    for (const file of files) {
      const { name } = file;
      if (file.size > room) {
        const failure = `a browser's limit is ${transfers.MAX_MEGABYTES} MB of files at a time`;
        given.push({ name, failure });
        continue;
      }
      room -= file.size;
      try {
        given.push({ name, bytes: new Uint8Array(await file.arrayBuffer()) });
      } catch {
        given.push({ name, failure: "the browser cannot read it" });
      }
    }
    return given;
  },
};
