// <vega-chart src> draws the chart at that address once it is in view, so it never delays an answer.
// The drawing is in a shadow root, where live.js leaves it alone.

const narrow = matchMedia("(max-width: 34em)");
const dark = matchMedia(document.getElementById("dark").media);
// The content security policy allows neither generated code nor inline styles.
const OPTIONS = {
  ast: true,
  actions: false,
  defaultStyle: false,
  renderer: "svg",
  tooltip: { disableDefaultStyle: true },
};

const inView = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    inView.unobserve(target);
    target.draw();
  }
});

async function specification(source) {
  const address = new URL(source, location);
  if (dark.matches) address.searchParams.set("theme", "dark");
  if (narrow.matches) address.searchParams.set("size", "narrow");
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

class VegaChart extends HTMLElement {
  #root = this.attachShadow({ mode: "open" });
  #latest; // the element for the newest drawing; an older one that ends later is dropped
  #drawn;

  connectedCallback() {
    inView.observe(this);
  }

  disconnectedCallback() {
    inView.unobserve(this);
    this.#drawn?.finalize();
    this.#latest = null;
    document.getElementById("vg-tooltip-element")?.remove();
  }

  async draw() {
    const holder = (this.#latest = document.createElement("div"));
    try {
      const [chart] = await Promise.all([
        specification(this.getAttribute("src")),
        import("../vega.js"),
      ]);
      const drawn = await vegaEmbed(holder, chart, OPTIONS);
      if (holder !== this.#latest) return drawn.finalize();
      this.#drawn?.finalize();
      this.#drawn = drawn;
      holder.querySelector("svg").part = "drawing";
      // A finger can't hover, so a tap shows the tooltip too.
      drawn.view.addEventListener("click", (event, mark) =>
        drawn.view.tooltip()(null, event, mark, mark?.tooltip),
      );
    } catch {
      holder.textContent = "The chart couldn't be drawn. Reload the page to try again.";
    }
    if (holder === this.#latest) this.#root.replaceChildren(holder);
  }
}

customElements.define("vega-chart", VegaChart);

for (const look of [narrow, dark]) {
  look.addEventListener("change", () => {
    for (const chart of document.querySelectorAll("vega-chart")) inView.observe(chart);
  });
}
addEventListener("scroll", () => document.getElementById("vg-tooltip-element")?.remove());
