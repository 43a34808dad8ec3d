"""Tapping as people do, over a network that may be slow or broken, at any speed of machine."""

from dataclasses import dataclass

# The pages' clock moves only with taps, by `pace` milliseconds each.
CLOCK = """
addEventListener("pointerdown", () => {
  sessionStorage.clock = Number(sessionStorage.clock ?? 0) + (window.pace ?? 1000);
}, true);
Object.defineProperty(Event.prototype, "timeStamp", {
  get: () => Number(sessionStorage.clock ?? 0) - performance.timeOrigin,
});
"""
# Of every `period` requests, one is lost on its way out and another's answer on its way back.
_NETWORK = """
const deliver = fetch;
let sent = 0;
window.fetch = async (...request) => {
  const place = ++sent %% %(period)d;
  await new Promise((resume) => setTimeout(resume, %(delay)d));
  await window.held;
  if (place === 3) throw new TypeError("lost");
  const answer = await deliver(...request);
  if (place === 6) throw new TypeError("lost");
  return answer;
};
"""
# A long run is tapped from inside the page and isn't painted, which costs a fraction as much.
_RUN = """async ([steps, look]) => {
  const root = document.documentElement, seen = [];
  root.style.opacity = 0;
  const settled = () => root.hasAttribute("data-busy") && new Promise((done) => {
    const watcher = new MutationObserver(() => {
      if (!root.hasAttribute("data-busy")) done(watcher.disconnect());
    });
    watcher.observe(root, {attributeFilter: ["data-busy"]});
  });
  const touch = (clientX, clientY, pace) => {
    window.pace = pace;
    const under = document.elementFromPoint(clientX, clientY);
    if (under.closest(":disabled")) return;
    const how = {clientX, clientY, bubbles: true, cancelable: true};
    for (const type of ["pointerdown", "click"]) under.dispatchEvent(new PointerEvent(type, how));
  };
  for (const [selector, twice, amount] of steps) {
    if (amount) document.getElementById("amount").value = amount;
    const control = document.querySelector(selector);
    if (!control) break;
    control.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = control.getBoundingClientRect();
    touch(x + width / 2, y + height / 2);
    if (twice && seen.length % 2) await settled();
    if (twice) touch(x + width / 2, y + height / 2, 100);
    await settled();
    seen.push(look());
  }
  window.pace = root.style.opacity = null;
  return seen;
}"""


def settled(tab):
    """Wait until every tap has been answered."""
    tab.wait_for_function("() => !document.documentElement.hasAttribute('data-busy')")


@dataclass
class Finger:
    tab: object
    double: bool = False
    delay: int = 0
    drops: bool = False

    def __post_init__(self):
        self.tab.emulate_media(reduced_motion="reduce")
        self.tab.add_init_script(_NETWORK % {"period": 9 if self.drops else 1, "delay": self.delay})
        self._taps = 0

    def tap(self, selector, twice=None):
        """A double tap's second half comes before the answer and after it, in turn."""
        place = self.touch(selector)
        self._taps += 1
        if self.double if twice is None else twice:
            if self._taps % 2:
                settled(self.tab)
            self.tab.evaluate("() => { window.pace = 100 }")
            self.tab.mouse.click(*place)
            self.tab.evaluate("() => { window.pace = null }")
        settled(self.tab)

    def run(self, steps, look):
        """What the script `look` finds after each step: a selector, whether two taps on it are
        meant as two, and any amount to enter first.
        """
        steps = [(selector, self.double and not pairs, *more) for selector, pairs, *more in steps]
        return self.tab.evaluate(f"(steps) => ({_RUN})([steps, {look}])", [*map(list, steps)])

    def touch(self, selector):
        """Put a finger on it, whether or not it is switched on, and don't wait."""
        place = self.tab.locator(selector).first.evaluate(
            """(control) => {
              control.scrollIntoView({block: "nearest"});
              const {x, y, width, height} = control.getBoundingClientRect();
              return [x + width / 2, y + height / 2];
            }"""
        )
        self.tab.mouse.click(*place)
        return place

    def ahead(self, *selectors):
        """Tap all of these before any is answered."""
        self.tab.evaluate("() => { window.held = new Promise((go) => (window.release = go)) }")
        for selector in selectors:
            self.touch(selector)
        self.tab.evaluate("() => window.release()")
        settled(self.tab)


WAYS = {
    "plain": {},
    "double": {"double": True},
    "slow": {"delay": 200, "double": True},
    "dropped": {"drops": True},
}
