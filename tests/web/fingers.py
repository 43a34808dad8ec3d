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
