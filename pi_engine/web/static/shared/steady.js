// Nothing moves under a finger: a control that appears, moves, becomes available or leads
// elsewhere ignores taps for a moment, since a tap then was meant for what was there before.

/** As long as systems allow between the halves of a double tap. */
export const SLIP_MS = 500;
/** Someone who is unsure that a move was made taps again more slowly than that. */
const AFTER_A_MOVE_MS = 1500;
const CONTROLS = "button, select, input, summary, a[href]";
/** How far the second half of a double tap may land from the first. */
const REACH_PX = 12;

let finger = { x: -100, y: -100, at: 0 };
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

addEventListener(
  "pointerdown",
  ({ clientX: x, clientY: y }) => (finger = { x, y, at: Date.now() }),
  true,
);
// The style sheet turns pointers away. This is for keys and screen readers.
addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element && event.target.closest("[data-unsteady]"))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

/**
 * Changes the page, and guards the controls that this has changed.
 * @param {"player" | "move" | "table"} cause After the player's own tap or move, only the spot that
 *   they tapped is guarded. When the table changes the page, a finger may be on its way to anywhere.
 * @param {() => void} change
 */
export function steadily(cause, change) {
  const before = new Map(controls().map((control) => [control, stateOf(control)]));
  change();
  if (cause === "player" && Date.now() - finger.at > 2 * SLIP_MS) return;
  const changed = controls().filter((control) => before.get(control) !== stateOf(control));
  for (const control of cause === "table" ? changed : changed.filter(isUnderTheFinger))
    guard(control, cause === "move" ? AFTER_A_MOVE_MS : SLIP_MS);
}

const controls = () => [...document.querySelectorAll(CONTROLS)];

/** @param {Element} control */
function stateOf(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  const effect = [control.hasAttribute("data-waiting"), control.getAttribute("href")];
  return [...[x, y, width, height].map(Math.round), ...effect].join();
}

/** @param {Element} control */
function isUnderTheFinger(control) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const { x, y } = finger;
  return Math.max(left - x, x - right, top - y, y - bottom) < REACH_PX;
}

/** @param {Element} control @param {number} ms */
function guard(control, ms) {
  control.setAttribute("data-unsteady", "");
  clearTimeout(timers.get(control));
  timers.set(
    control,
    setTimeout(() => control.removeAttribute("data-unsteady"), ms),
  );
}
