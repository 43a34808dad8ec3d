"""Run cardodds from a clone, in an environment of its own. Needs only Python 3.14 or later.

python run.py cribbage score 5H 5D 5C JS --cut 5S    any cardodds command
python run.py test [PYTEST OPTIONS]                  the tests
python run.py benchmarks [NAMES]                     speed, as ratios to peers
python run.py setup                                  the development tools, in .venv
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

# Older Pythons must get this far, so the file keeps to their syntax.
if sys.version_info < (3, 14):
    sys.exit(f"cardodds needs Python 3.14 or later, and this is {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEVELOPMENT = ["--editable", ".[cluster]", "--group", "dev"]
# Each task: what it installs, and what Python then runs.
TASKS = {
    "setup": (DEVELOPMENT, ["-m", "cardodds", "--version"]),
    "test": (DEVELOPMENT, ["-m", "pytest", "--numprocesses=auto", "-q", "-rs"]),
    "benchmarks": ([*DEVELOPMENT, "--group", "benchmarks"], ["-m", "benchmarks"]),
}


def made_by_this_python() -> bool:
    asked = [PYTHON, "-c", "import sys; print(sys.version_info[:2])"]
    return PYTHON.exists() and subprocess.run(
        asked, capture_output=True, text=True
    ).stdout.strip() == str(sys.version_info[:2])


def install(requirements: list[str]) -> None:
    wanted = [
        sys.version_info[:2],
        *requirements,
        *((ROOT / name).read_text() for name in ("pyproject.toml", "requirements.lock")),
    ]
    installed = ENVIRONMENT / f"installed-{hashlib.sha256(repr(wanted).encode()).hexdigest()[:12]}"
    if installed.exists() and PYTHON.exists():
        return
    print("Setting up .venv; this happens once.", file=sys.stderr)
    # Left in place, another Python's environment would go on running that Python.
    venv.create(
        ENVIRONMENT, clear=not made_by_this_python(), with_pip=True, symlinks=os.name != "nt"
    )
    uv = ["uv", "pip", "install", "--python", str(PYTHON), "--compile-bytecode"]
    for step in (
        ["pip", "install", "uv"],
        [*uv, "--constraint", "requirements.lock", *requirements],
    ):
        if subprocess.call([PYTHON, "-m", *step, "--quiet"], cwd=ROOT, stdout=sys.stderr):
            sys.exit("The installation failed; its messages are above.")
    installed.touch()


def main(words: list[str]) -> int:
    if words and words[0] in TASKS:
        requirements, command = TASKS[words[0]]
        install(requirements)
        return subprocess.call([PYTHON, *command, *words[1:]], cwd=ROOT)
    install(["--editable", "."])
    command = [str(PYTHON), "-m", "cardodds", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that Ctrl-C reaches cardodds alone
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
