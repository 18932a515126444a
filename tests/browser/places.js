// Where things are on the canvas at 1280 × 800. A canvas has no elements to look for.

export const VIEWPORT = { width: 1280, height: 800 };

export const AT = /** @type {const} */ ({
  fileMenu: [32, 21],
  recent: [60, 140],
  firstRecent: [366, 140],
  saveAsPage: [60, 232],
  viewMenu: [80, 21],
  dark: [100, 176],
  firstLessonAtHome: [1000, 212],
  reducedMotion: [120, 332],
  numberedFrames: [320, 511],
  withReplay: [300, 480],
  exportButton: [280, 576],
  exportButtonWithFrames: [280, 602],
  saveMarkSheet: [981, 166],
  copyVerdict: [1034, 166],
  /** At 600 × 900. */
  tablet: { shuffleTab: [286, 21], mainMove: [226, 489], stepBack: [82, 876] },
});
