// Where things are on the canvas at 1280 × 800. A canvas has no elements to look for.

export const VIEWPORT = { width: 1280, height: 800 };

export const AT = /** @type {const} */ ({
  fileMenu: [32, 21],
  recent: [60, 112],
  firstRecent: [400, 116],
  saveAsPage: [60, 204],
  viewMenu: [80, 21],
  dark: [100, 148],
  firstLessonAtHome: [200, 452],
  reducedMotion: [120, 304],
  numberedFrames: [440, 371],
  withReplay: [300, 520],
  exportButton: [280, 589],
  saveMarkSheet: [981, 214],
  copyVerdict: [1010, 214],
  /** At 600 × 900. */
  tablet: { shuffleTab: [286, 21], mainMove: [52, 500], stepBack: [90, 876] },
});
