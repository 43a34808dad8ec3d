// Sends forms and links marked data-live in the background, and changes only what differs in the
// page that comes back. The server draws everything, so each page also works without this.

const TYPING_PAUSE = 150;
const POLL_PAUSE = 400;
const page = document.getElementById("page");
const edited = new Set(); // fields changed since their form was last sent
let requests = Promise.resolve();
let posting = false;
let typing;
let polling;

// One at a time, so that a quick second tap builds on the first.
function inTurn(request) {
  const trouble = document.getElementById("trouble");
  const report = (message) => Object.assign(trouble, { hidden: !message, textContent: message });
  requests = requests.then(request).then(
    () => report(""),
    (error) => {
      const silent = error instanceof TypeError;
      report(silent ? "cardodds isn't answering. Is it still running?" : error.message);
    },
  );
  return requests;
}

async function load(address, { remember = false, ...options } = {}) {
  const response = await fetch(address, { ...options, headers: { "X-Live": "1" } });
  const text = await response.text();
  const next = new DOMParser().parseFromString(text, "text/html");
  if (!next.getElementById("page")) throw new Error(text);

  const focused = document.activeElement;
  morph(page, next.getElementById("page"));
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

function announce() {
  const said = [...page.querySelectorAll("[data-announce]")].map((part) => part.textContent);
  const announcer = document.getElementById("announcer");
  const words = said.join(" ").replace(/\s+/g, " ").trim();
  if (announcer.textContent !== words) announcer.textContent = words;
}

function settle() {
  clearTimeout(polling);
  if (page.querySelector("[data-poll]")) {
    polling = setTimeout(() => inTurn(() => load(page.dataset.address)), POLL_PAUSE);
  }
  document.dispatchEvent(new Event("drawn"));
}

const identity = (node) => [node.nodeName, node.id, node.dataset?.key].join();

function morph(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (old.nodeName === "NOSCRIPT") return;
  const { value, checked } = next;
  if (old.open) next.open = true;
  // Each key's tabindex is set in the page, by touches.js.
  for (const { name } of [...old.attributes]) {
    if (!next.hasAttribute(name) && name !== "tabindex") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }

  let place = old.firstChild;
  for (const child of [...next.childNodes]) {
    let match = place;
    // An element with an id is worth looking ahead for: it may hold the focus.
    while (child.id && match && identity(match) !== identity(child)) match = match.nextSibling;
    if (!match || identity(match) !== identity(child)) {
      old.insertBefore(child, place);
      if (place && !place.id) place = remove(place);
      continue;
    }
    while (place !== match) place = remove(place);
    place = match.nextSibling;
    morph(match, child);
  }
  while (place) place = remove(place);

  if (old.matches("input:not([type=file]), select, textarea") && !edited.has(old)) {
    if (old.value !== value) old.value = value;
    if (old.checked !== checked) old.checked = checked;
  }
}

function remove(node) {
  const after = node.nextSibling;
  node.remove();
  return after;
}

// A question is read when its turn comes, so that it holds every earlier tap.
function ask(form, button, remember) {
  clearTimeout(typing);
  const tapped = button?.name && [button.name, button.value];
  inTurn(() => {
    const query = new URLSearchParams(new FormData(form));
    if (tapped) query.set(...tapped);
    edited.clear();
    return load(`${form.getAttribute("action")}?${query}`, { remember });
  });
}

// A move is read at once, and a double tap makes only one.
function post(form, button) {
  if (posting) return;
  posting = true;
  const body = new FormData(form, button);
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const remember = form.dataset.live === "onward";
  edited.clear();
  inTurn(() => load(action, { method: "POST", body, remember })).then(() => {
    posting = false;
    if (remember) scrollTo(0, 0);
    page.querySelector("[data-announce]")?.scrollIntoView({ block: "nearest" });
  });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-live]")) return;
  event.preventDefault();
  if (form.method === "post") post(form, event.submitter);
  else ask(form, event.submitter, true);
});

document.addEventListener("input", ({ target }) => {
  edited.add(target);
  const form = target.form;
  if (!form?.matches("[data-live]") || form.method === "post") return;
  if (target.matches("[data-on-enter]")) return;
  clearTimeout(typing);
  if (target.matches("select, [type=radio], [type=checkbox]")) ask(form, null, true);
  else typing = setTimeout(ask, target.matches("[type=range]") ? 20 : TYPING_PAUSE, form);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-live]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const address = link.href;
  inTurn(() => load(address));
});

addEventListener("popstate", () => {
  const address = location.pathname + location.search;
  edited.clear();
  if (address !== page.dataset.address) inTurn(() => load(address));
});

// A page that Back brings out of the browser's memory may show a game that has moved on.
addEventListener("pageshow", ({ persisted }) => persisted && inTurn(() => load(location.href)));
addEventListener("DOMContentLoaded", settle);
