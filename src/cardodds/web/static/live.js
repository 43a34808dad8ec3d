// Sends forms and links marked data-live in the background, one at a time and in the order tapped.
// The server draws everything, so each page also works without this.

import { morph } from "./morph.js";
import { report, send } from "./sending.js";
import { repeats } from "./taps.js";

const TYPING_PAUSE = 150; // milliseconds
const REFUSAL_PAUSE = 1500; // until then, what is refused may only be half typed
const POLL_PAUSE = 400;
const page = document.getElementById("page");
const edited = new Set(); // fields changed since their form was last sent
const waiting = []; // the first is under way
let typing;
let polling;

// A step has `run`, and a tap also has its `button` and what that then said.
async function inTurn(step) {
  waiting.push(step);
  showWaiting();
  if (waiting.length > 1) return;
  while (waiting.length) {
    try {
      await waiting[0].run();
      waiting.shift();
    } catch (error) {
      // Later taps were meant to follow this one.
      waiting.length = 0;
      report(error.message);
    }
    showWaiting();
  }
}

// A move in a game is for the position that its player saw. Elsewhere taps may run ahead.
const takesTapsAhead = (form) => form.method !== "post" || form.matches("[data-ahead]");
const isWaiting = (button) =>
  waiting.some((tap) => tap.button === button && tap.value === button.value);

function showWaiting() {
  const busy = waiting.some((step) => step.form);
  document.documentElement.toggleAttribute("data-busy", busy);
  for (const button of page.querySelectorAll("form[data-live] button")) {
    const barred = waiting.some(({ form }) => form === button.form && !takesTapsAhead(form));
    const off = button.disabled || button.hasAttribute("data-off");
    // A key that is off may be on by the time that a tap on it has its turn.
    const hopeful = off && busy && takesTapsAhead(button.form);
    button.toggleAttribute("data-off", hopeful);
    button.disabled = off && !hopeful;
    button.toggleAttribute("data-waiting", isWaiting(button));
    button.toggleAttribute("data-barred", barred);
  }
}

async function fetchPage(address, body) {
  const text = await send(address, body);
  const next = new DOMParser().parseFromString(text, "text/html");
  if (!next.getElementById("page")) throw new Error(text);
  return next;
}

function draw(next, remember) {
  const focused = document.activeElement;
  morph(page, next.getElementById("page"), edited);
  document.title = next.title;
  const here = page.dataset.address;
  if (here !== location.pathname + location.search) {
    history[remember ? "pushState" : "replaceState"](null, "", here);
  }
  if (page.contains(focused) ? focused.disabled || !focused.offsetParent : !focused.isConnected) {
    (page.querySelector("[data-focus]") ?? page.querySelector(".verdict, main")).focus({
      preventScroll: true,
    });
  }
  announce();
  settle();
}

function load(address) {
  inTurn({ run: async () => draw(await fetchPage(address ?? page.dataset.address)) });
}

function announce() {
  const said = [...page.querySelectorAll("[data-announce]")].map((part) => part.textContent);
  const announcer = document.getElementById("announcer");
  const words = said.join(" ").replace(/\s+/g, " ").trim();
  if (announcer.textContent !== words) announcer.textContent = words;
}

function settle() {
  clearTimeout(polling);
  if (page.querySelector("[data-poll]")) polling = setTimeout(() => load(), POLL_PAUSE);
  document.dispatchEvent(new Event("drawn"));
}

// A form is read when its turn comes, so that it holds every earlier tap.
function submit(form, button, { remember = true, typed } = {}) {
  clearTimeout(typing);
  const { name, value } = button ?? {};
  const words = button?.ariaLabel ?? button?.querySelector("[aria-label]")?.ariaLabel;
  const label = (words ?? button?.textContent)?.split(",")[0].trim();
  const isOffered = (each) =>
    each.name === name && each.value === value && !each.matches(":disabled, [data-off]");

  async function run() {
    if (!form.isConnected) return;
    const fields = new FormData(form);
    if (name && ![...form.elements].some(isOffered)) {
      throw new Error(`The taps from “${label}” on weren't counted: it can't come next.`);
    }
    if (name) fields.set(name, value);
    edited.clear();
    const action = form.getAttribute("action");
    if (form.method === "post") return moveOn(await fetchPage(action, fields), form);

    const next = await fetchPage(`${action}?${new URLSearchParams(fields)}`);
    if (!(typed && next.getElementById(typed.id)?.ariaInvalid)) return draw(next, remember);
    if (edited.has(typed)) return;
    edited.add(typed);
    typing = setTimeout(submit, REFUSAL_PAUSE, form, null, { remember });
  }

  inTurn({ run, form, button, value });
}

function moveOn(next, form) {
  const onward = form.dataset.live === "onward";
  const steady = !onward && takesTapsAhead(form); // its keys must stay under the finger
  draw(next, onward);
  if (onward) scrollTo(0, 0);
  if (!steady) page.querySelector("[data-announce]")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches("[data-live]")) return;
  event.preventDefault();
  const impatient = button?.name && isWaiting(button) && !repeats(button);
  const tooSoon = !takesTapsAhead(form) && waiting.some((step) => step.form === form);
  if (!impatient && !tooSoon) submit(form, button);
});

document.addEventListener("input", ({ target, isTrusted }) => {
  edited.add(target);
  const form = target.form;
  if (!form?.matches("[data-live]") || form.method === "post") return;
  if (target.matches("[data-on-enter]")) return;
  clearTimeout(typing);
  const stepped = !isTrusted && target.matches(".stepper input");
  if (stepped || target.matches("select, [type=radio], [type=checkbox]")) return submit(form);
  const pause = target.matches("[type=range]") ? 20 : TYPING_PAUSE;
  typing = setTimeout(submit, pause, form, null, { remember: false, typed: target });
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches("[data-live]")) {
    event.preventDefault();
    load(link.href);
  } else if (waiting.some((step) => step.button)) {
    // Leaving now would lose the taps that are still on their way.
    event.preventDefault();
    const { href } = link;
    inTurn({ run: () => location.assign(link.closest("header") ? link.href : href) });
  }
});

addEventListener("beforeunload", (event) => {
  const unsent = waiting.some((step) => step.button) && !document.getElementById("trouble").hidden;
  if (unsent) event.preventDefault();
});

addEventListener("popstate", () => {
  const address = location.pathname + location.search;
  edited.clear();
  if (address !== page.dataset.address) load(address);
});

// A page that Back brings out of the browser's memory may show a game that has moved on.
addEventListener("pageshow", ({ persisted }) => persisted && load(location.href));
addEventListener("DOMContentLoaded", settle);
