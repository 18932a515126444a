// Decides which keys reach the canvas. eframe would keep the browser from acting on some of its own.

/* exported keys */
const keys = {
  /** With Ctrl or Cmd: save, open, run a script, the clipboard, undo and redo. */
  COMMANDS: ["s", "o", "enter", "c", "v", "x", "z", "y"],
  /** With Ctrl, Cmd or Alt, in a text field. */
  EDITING: /^(a|y|z|arrow.*|home|end|backspace|delete)$/,
  /** These would scroll a page that has steplab in an iframe. */
  SCROLLING: ["PageUp", "PageDown", "Home", "End"],

  /** @param {KeyboardEvent} event */
  isTheBrowsers(event) {
    if (["Control", "Meta", "Alt", "Shift"].includes(event.key)) {
      return false;
    }
    const letter = keys.letter(event);
    const isCommand = event.ctrlKey || event.metaKey;
    const isOurCommand = isCommand && !event.shiftKey && keys.COMMANDS.includes(letter);
    // While text is typed, an element of eframe's has the focus.
    const isEditing = event.target !== page.canvas() && keys.EDITING.test(letter);
    const isFunctionKey = /^F\d+$/.test(event.key);
    return (isFunctionKey && !keys.presents(event)) || ((isCommand || event.altKey) && !isOurCommand && !isEditing);
  },

  /**
   * A presenter's clicker sends F5, which must not reload a lecture.
   * @param {KeyboardEvent} event
   */
  presents(event) {
    return event.key === "F5" && !event.ctrlKey && (page.hasSlides || page.isPresenting);
  },

  /**
   * On a Greek or Cyrillic keyboard, a shortcut goes by the place of its key.
   * @param {KeyboardEvent} event
   */
  letter({ key, code }) {
    return (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  },

  listen() {
    /** @param {KeyboardEvent} event */
    const sort = (event) => {
      if (keys.isTheBrowsers(event)) {
        event.stopPropagation();
      } else if (keys.SCROLLING.includes(event.key) || keys.presents(event)) {
        event.preventDefault();
      }
    };
    addEventListener("keydown", sort, { capture: true });

    const takeFocus = () => {
      if (!document.hasFocus() || document.activeElement === document.body) {
        page.canvas().focus({ preventScroll: true });
      }
    };
    addEventListener("focus", takeFocus);
    // An iframe must not take the keys from its reader's page until the reader turns to it.
    if (window === window.top) {
      takeFocus();
    } else {
      page.canvas().addEventListener("pointerenter", takeFocus);
    }
  },
};
