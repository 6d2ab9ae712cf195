const DOUBLE_TAP_MS = 350;
const FINGER_PX = 30;

/**
 * Swallows the second half of a double tap. The table answers within milliseconds, so by then
 * the same button, or a new one under the finger, would act again. `data-repeat` opts out.
 */
export function ignoreDoubleTaps(): void {
  let last = { at: -Infinity, x: 0, y: 0 };
  let byTouch = false;
  addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"), true);
  addEventListener(
    "click",
    (event) => {
      const { timeStamp: at, clientX: x, clientY: y } = event;
      const byKeyboard = event.detail === 0;
      if (byKeyboard || (event.target as Element).closest("[data-repeat], input, label")) return;
      // A mouse's clicks are counted by the system; a finger's are not on every phone.
      const again = byTouch
        ? at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX
        : event.detail > 1;
      if (again) {
        event.stopPropagation();
        event.preventDefault();
      } else last = { at, x, y };
    },
    true,
  );
}
