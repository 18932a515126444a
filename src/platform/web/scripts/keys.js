// Decides which keys reach the canvas. Otherwise eframe would block the browser's own shortcuts.

/* exported keys */
const keys = {
  /** With Ctrl or Cmd: save, open, run a script, the clipboard, undo and redo. */
  COMMANDS: ["s", "o", "enter", "c", "v", "x", "z", "y"],
  /** With Ctrl, Cmd or Alt, in a text field. */
  EDITING: /^(a|y|z|arrow.*|home|end|backspace|delete)$/,
  /** These would scroll the parent page when steplab is in an iframe. */
  SCROLLING: ["PageUp", "PageDown", "Home", "End"],

  /** @param {KeyboardEvent} event */
  isForBrowser(event) {
    if (["Control", "Meta", "Alt", "Shift"].includes(event.key)) {
      return false;
    }
    const letter = keys.letter(event);
    const isCommand = event.ctrlKey || event.metaKey;
    const isOurCommand = isCommand && !event.shiftKey && keys.COMMANDS.includes(letter);
    // While the user types text, one of eframe's input elements has the focus.
    const isEditing = event.target !== page.canvas() && keys.EDITING.test(letter);
    const isFunctionKey = /^F\d+$/.test(event.key);
    return (isFunctionKey && !keys.isPresentKey(event)) || ((isCommand || event.altKey) && !isOurCommand && !isEditing);
  },

  /**
   * A presentation remote sends F5, which must not reload the page during a lecture.
   * @param {KeyboardEvent} event
   */
  isPresentKey(event) {
    return event.key === "F5" && !event.ctrlKey && (page.hasSlides || page.isPresenting);
  },

  /**
   * On a non-Latin keyboard layout, a shortcut is identified by the key's physical position.
   * @param {KeyboardEvent} event
   */
  letter({ key, code }) {
    return (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  },

  listen() {
    /** @param {KeyboardEvent} event */
    const route = (event) => {
      if (keys.isForBrowser(event)) {
        event.stopPropagation();
      } else if (keys.SCROLLING.includes(event.key) || keys.isPresentKey(event)) {
        event.preventDefault();
      }
    };
    addEventListener("keydown", route, { capture: true });

    const takeFocus = () => {
      if (!document.hasFocus() || document.activeElement === document.body) {
        page.canvas().focus({ preventScroll: true });
      }
    };
    addEventListener("focus", takeFocus);
    // An iframe must not take the focus from its parent page until the pointer enters it.
    if (window === window.top) {
      takeFocus();
    } else {
      page.canvas().addEventListener("pointerenter", takeFocus);
    }
  },
};
