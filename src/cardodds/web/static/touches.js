// Small comforts: arrow keys in the deck, steppers and sliders, and combinations that light up.

const COUNTING_PAUSE = 900;
const TABLE = "/acey-deucey/track";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const on = (type, selector, act) =>
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) act(target, event);
  });

// The deck is one stop for Tab, and the arrow keys move within it.
function makeOneStop(deck) {
  const keys = all("button:enabled", deck);
  const stop = keys.includes(document.activeElement) ? document.activeElement : keys[0];
  for (const key of keys) key.tabIndex = key === stop ? 0 : -1;
}

on("focusin", "[role=toolbar]", makeOneStop);

on("keydown", "[role=toolbar]", (deck, event) => {
  const keys = all("button:enabled", deck);
  const place = keys.indexOf(event.target);
  const column = keys.filter((key) => key.offsetLeft === event.target.offsetLeft);
  const row = column.indexOf(event.target);
  const next = {
    ArrowLeft: keys[place - 1],
    ArrowRight: keys[place + 1],
    ArrowUp: column[row - 1],
    ArrowDown: column[row + 1],
    Home: keys[0],
    End: keys.at(-1),
  };
  if (!(event.key in next)) return;
  event.preventDefault();
  next[event.key]?.focus();
});

on("keydown", "[data-on-enter]", (field, event) => {
  if (event.key !== "Enter" || !field.dataset.onEnter) return;
  event.preventDefault();
  document.getElementById(field.dataset.onEnter).click();
});

on("click", "[data-step]", (button) => {
  const field = button.parentNode.querySelector("input");
  field.stepUp(Number(button.dataset.step));
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

on("click", "[data-clears]", (button) => {
  document.getElementById(button.dataset.clears).value = "";
});

on("input", "[data-part-of]", (slider) => {
  const parts = all("[data-part-of]").map((part) => part.value);
  slider.form.elements[slider.dataset.partOf].value = parts.join("-");
});

// A star on the score says who deals, so it and that choice follow each other.
function keepStar({ target }) {
  const { score, dealer } = target.form?.elements ?? {};
  const starred = score?.value.match(/^\s*(\*?)(\d+)(\*?)\s*-\s*(\d+)(\*?)\s*$/);
  if (!(dealer instanceof RadioNodeList && starred && score.value.includes("*"))) return;
  const [, before, mine, after, theirs] = starred;
  if (target === score) dealer.value = Boolean(before || after);
  else if (target.name === "dealer") {
    score.value = dealer.value === "true" ? `${mine}*-${theirs}` : `${mine}-${theirs}*`;
  }
}
document.addEventListener("input", keepStar, { capture: true });

// A third card for the crib takes the place of the one chosen first.
let chosen = [];
on("input", "[data-most] input", (card) => {
  const hand = card.closest("[data-most]");
  const checked = all(":checked", hand);
  chosen = [...new Set([...chosen.filter((each) => checked.includes(each)), ...checked])];
  if (chosen.length > hand.dataset.most) chosen.shift().checked = false;
});

let counted;
let counting;

function light(combination) {
  clearTimeout(counting);
  const places = combination?.dataset.lights.split(" ").map(Number);
  all("[data-place]").forEach((card, place) => {
    card.classList.toggle("lit", Boolean(places?.includes(place)));
    card.classList.toggle("unlit", Boolean(places && !places.includes(place)));
  });
  for (const each of all("[data-lights]")) each.classList.toggle("lit", each === combination);
}

function countOut([combination, ...rest]) {
  light(combination);
  if (combination) counting = setTimeout(countOut, COUNTING_PAUSE, rest);
}

for (const type of ["pointermove", "focusin"]) on(type, "[data-lights]", light);
on("focusout", "[data-lights]", () => light());
on("pointerout", "[data-lights]", () => light(document.activeElement.closest("[data-lights]")));

document.addEventListener("drawn", () => {
  all("[role=toolbar]").forEach(makeOneStop);
  for (const run of all(".run .hand")) run.scrollLeft = run.scrollWidth;
  const list = document.querySelector(".combinations");
  if (list !== counted) {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    countOut(still ? [] : all("[data-lights]"));
  }
  counted = list;
});

// A refused field widens for its message, which can push it off the screen.
document.addEventListener("drawn", () => {
  const refused = document.querySelector("[aria-invalid]:focus");
  refused?.closest(".field")?.scrollIntoView({ block: "nearest" });
});

// The Acey Deucey table lives in its address, so a look at another page would lose the count.
// A house rule that is changed on another page goes back with you, and holds from then on.
let lastDrawn = new URLSearchParams();
document.addEventListener("drawn", () => {
  const here = new URL(document.getElementById("page").dataset.address, location).searchParams;
  const atTable = location.pathname === TABLE;
  const table = atTable ? here : new URLSearchParams(sessionStorage.table);
  for (const rule of document.querySelector("[data-rules]")?.dataset.rules.split(" ") ?? []) {
    if (!atTable && here.get(rule) !== lastDrawn.get(rule)) table.set(rule, here.get(rule) ?? "");
  }
  lastDrawn = here;
  sessionStorage.table = table;
  if (atTable && table.has("events")) localStorage.table = table;
  for (const link of all(`a[href^="${TABLE}"]`)) link.search = table;

  const resume = document.getElementById("resume");
  if (!resume || !localStorage.table) return;
  Object.assign(resume, { search: localStorage.table, hidden: false });
});

const tab = document.querySelector(".tabs [aria-current]");
tab?.parentNode.scrollTo(tab.offsetLeft - tab.parentNode.clientWidth / 2, 0);
