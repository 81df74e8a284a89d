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
ADVICE = (
    "Set-up needs the internet. An Intel Mac needs Python 3.11 to 3.13, and Windows on ARM needs Python for x64.\n"
    "Delete .venv before you try another Python."
)


def install(extra: str) -> None:
    """Once for each extra, until pyproject.toml changes or the checkout moves."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + extra.encode())
    stamp = VENV / f"installed-{digest.hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Installing lifelab into .venv. This takes about a minute.", file=sys.stderr)
    # The newest release of a dependency may have no wheel for an older system, and few users have a compiler.
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if not any(VENV.glob("installed-*")):
        set_up([sys.executable, "-m", "venv", str(VENV)])
    set_up([*pip, "--editable", f".{extra}"])
    # Python 3.11 reads this path in Windows' code page, which garbles a folder with a Russian name.
    for link in VENV.glob("Lib/site-packages/*lifelab.pth"):
        link.write_text(os.path.relpath(ROOT / "src", link.parent), "ascii")
    set_up([PYTHON, "-m", "compileall", "-q", "src"])
    stamp.touch()


def set_up(command: list[str]) -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"Set-up failed at: {' '.join(command)}\n{ADVICE}")


def install_extras(extras: list[str]) -> int:
    import tomllib

    known = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    # pip would only warn of an extra that does not exist.
    if not extras or not known.keys() >= set(extras):
        sys.exit(f"Name one or more extras to install: {', '.join(known)}")
    install(f"[{','.join(extras)}]")
    return 0


def pytest_command() -> list[str]:
    """A server often lacks the libraries that Qt links to, and pytest-qt would then stop every test."""
    if subprocess.call([PYTHON, "-c", "import PySide6.QtWidgets"], stderr=subprocess.DEVNULL) == 0:
        return PYTEST
    print("Qt cannot start here, so the window's tests are left out.", file=sys.stderr)
    return [*PYTEST, "-p", "no:pytest-qt", "--ignore=tests/app"]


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
    command = [PYTHON, "-m", *(pytest_command() + arguments[1:] if testing else ["lifelab", *arguments])]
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
