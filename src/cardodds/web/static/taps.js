// Tells a double tap from two taps. Its second half is stopped here, before any page sees it.

const DOUBLE_TAP = 350; // milliseconds
const TOO_NEW_TO_SEE = 150;
const FINGER = 30; // pixels
const CONTROLS = "button, a, summary, label, input, select, textarea";

// Pairs are dealt, and steps are taken in a row, so on these each tap is meant.
export const repeats = (control) =>
  control.matches(".ranks .key, [data-step], [value=undo], textarea, [inputmode]");

function meaning(element) {
  const found = element?.closest(CONTROLS);
  const control = found?.control ?? found;
  const parts = ["name", "value", "href", "data-step"];
  return control && [control.nodeName, ...parts.map((part) => control.getAttribute(part))].join();
}

const when = (event) => performance.timeOrigin + event.timeStamp;
let drawn = 0;
let echo = false;

// The last tap is stored, since its echo may land on the page that it opened.
function isEcho(tap, control) {
  const last = JSON.parse(sessionStorage.tap ?? "null");
  if (!last || Math.hypot(tap.x - last.x, tap.y - last.y) > FINGER) return false;
  const soon = tap.time - last.time < DOUBLE_TAP;
  const slidAway = meaning(document.elementFromPoint(last.x, last.y)) !== last.meaning;
  if (tap.meaning === last.meaning) return soon && !repeats(control);
  return slidAway && (soon || tap.time - drawn < TOO_NEW_TO_SEE);
}

const first = (type, act) => addEventListener(type, act, { capture: true });

first("pointerdown", (event) => {
  const { clientX: x, clientY: y, target } = event;
  const tap = { x, y, time: when(event), meaning: meaning(target) };
  echo = Boolean(tap.meaning) && isEcho(tap, target.closest(CONTROLS));
  if (tap.meaning && !echo) sessionStorage.tap = JSON.stringify(tap);
});

for (const type of ["mousedown", "click"]) {
  first(type, (event) => {
    if (!echo) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    echo = type !== "click"; // a screen reader's next click has no pointerdown
  });
}

first("keydown", (event) => {
  echo = false;
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) {
    event.preventDefault();
  }
});

first("drawn", (event) => (drawn = when(event)));
