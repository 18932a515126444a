// Where things are on the canvas at 1280 × 800. A canvas has no elements to look for.

export const VIEWPORT = { width: 1280, height: 800 };

export const AT = /** @type {const} */ ({
  fileMenu: [32, 21],
  recent: [60, 112],
  firstRecent: [400, 116],
  saveAsPage: [60, 204],
  viewMenu: [80, 21],
  dark: [100, 120],
  firstLessonAtHome: [200, 500],
  reducedMotion: [120, 275],
  numberedFrames: [565, 403],
  withReplay: [0, 0],
  exportButton: [400, 523],
  saveMarkSheet: [981, 241],
  copyVerdict: [1010, 214],
  /** At 600 × 900. */
  tablet: { shuffleTab: [286, 21], mainMove: [52, 500], stepBack: [90, 876] },
});
