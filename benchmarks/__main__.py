"""`python -m benchmarks [NAMES]` prints every ratio, or those of the named modules, as Markdown."""

import importlib
import pkgutil
import sys
from pathlib import Path

found = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
names = [name for name in found if name not in ("__main__", "timing", "tricks_checks")]
if unknown := set(sys.argv[1:]) - set(names):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(names)}.")

print("| work | measured | figure | target |\n|---|---|---|---|")
for name in sys.argv[1:] or names:
    for row in importlib.import_module(f"benchmarks.{name}").rows():
        bound = "at most" if row.lower_is_better else "at least"
        target = (
            "" if row.target is None else f"{bound} {row.target:,g}{'' if row.met else ', MISSED'}"
        )
        figure = f"{row.figure:,.0f}" if row.figure >= 100 else f"{row.figure:.3g}"
        print(f"| {row.what} | {row.measured} | {figure} {row.unit} | {target} |", flush=True)
