"""Run lifelab from a checkout, setting up `.venv` first if need be.

python lab.py census [OPTIONS]    or any other lifelab command
python lab.py test [OPTIONS]      the tests, with pytest's options
python lab.py install EXTRA       add an extra to `.venv`, such as cluster or cuda12
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
COMMANDS_WITH_EXTRAS = "app", "test"
PYTEST = ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]


def install(extra: str) -> None:
    """Once for each extra, until pyproject.toml changes or the checkout moves."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + extra.encode())
    stamp = VENV / f"installed-{digest.hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Installing lifelab into .venv. This takes about a minute.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extra}"]
    steps = [pip, [PYTHON, "-m", "compileall", "-q", "src"]]
    if not any(VENV.glob("installed-*")):
        steps.insert(0, [sys.executable, "-m", "venv", str(VENV)])
    for step in steps:
        if subprocess.call(step, cwd=ROOT, stdout=sys.stderr):
            sys.exit(f"Set-up failed at: {' '.join(step)}")
    stamp.touch()


def install_extras(extras: list[str]) -> int:
    import tomllib

    known = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    # pip would only warn of an extra that does not exist.
    if not extras or not known.keys() >= set(extras):
        sys.exit(f"Name one or more extras to install: {', '.join(known)}")
    install(f"[{','.join(extras)}]")
    return 0


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("lifelab needs Python 3.11 or later.")
    if arguments[:1] == ["install"]:
        return install_extras(arguments[1:])
    testing = arguments[:1] == ["test"]
    install(f"[{arguments[0]}]" if arguments and arguments[0] in COMMANDS_WITH_EXTRAS else "")
    if testing:
        os.chdir(ROOT)
        os.environ["PYTHONUTF8"] = "1"  # the tests read their files as UTF-8, which Windows does not assume
    command = [PYTHON, "-m", *(PYTEST + arguments[1:] if testing else ["lifelab", *arguments])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # The child gets Ctrl-C too, and needs a moment to print the census so far.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
