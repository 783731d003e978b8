// Drops the second half of a double tap on a button. By then the first has often been answered, so the second
// would pay again, or press something on the next page. It is no module, since that page needs it before it is drawn.

{
  const WITHIN_MS = 450;
  const WITHIN_PX = 30;
  const KEY = "pressed";

  /** The last press of a button, on this page or the one before. @returns {{ at: number, x: number, y: number } | null} */
  const lastPress = () => {
    try {
      return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    } catch {
      return null; // the browser allows no storage
    }
  };

  /** @param {{ at: number, x: number, y: number }} press */
  const rememberPress = (press) => {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(press));
    } catch {
      // As in lastPress.
    }
  };

  /** @param {MouseEvent} event @param {number} at */
  const repeats = (event, at) => {
    const last = lastPress();
    // A mouse counts its own double clicks, and a finger does not.
    if (!last || at - last.at > WITHIN_MS || (event.detail === 1 && !matchMedia("(pointer: coarse)").matches)) return false;
    // A tap that reaches a new page before its first frame is reported at the wrong place.
    return last.at < performance.timeOrigin || Math.hypot(event.x - last.x, event.y - last.y) < WITHIN_PX;
  };

  addEventListener("click", (event) => {
    if (!event.isTrusted || event.detail === 0) return; // a script's or a keyboard's
    // When the finger touched, which on a page that is still loading is well before now.
    const at = performance.timeOrigin + event.timeStamp;
    if (repeats(event, at)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (/** @type {Element} */ (event.target).closest("form button:not([type=button]), a.button")) {
      rememberPress({ at, x: event.x, y: event.y });
    }
  }, true);
}
