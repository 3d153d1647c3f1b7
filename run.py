"""Set up a virtual environment, then open the app. `python3 run.py test` runs the tests instead."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install(extra: str) -> None:
    """Install the project, unless this pyproject.toml is installed already."""
    wanted = (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed{extra}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    try:
        venv.create(VENV, with_pip=True)
        subprocess.check_call([PYTHON, "-m", "pip", "install", "-e", f".{extra}"], cwd=ROOT, stdout=2)
    except subprocess.CalledProcessError:
        sys.exit("Installing failed. bjtrainer needs Python 3.11 or later, with its venv module.")
    stamp.write_bytes(wanted)


if __name__ == "__main__":
    if sys.argv[1:2] == ["test"]:
        install("[test]")
        sys.exit(subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *sys.argv[2:]], cwd=ROOT))
    install("")
    sys.exit(subprocess.call([PYTHON, "-m", "bjtrainer", *sys.argv[1:]]))
