"""Set up a virtual environment, then open the app. `python3 run.py test` runs the tests instead."""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install(extra: str) -> None:
    """Install the project, unless this pyproject.toml is installed already, from this folder."""
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed{extra}"
    if Path(PYTHON).exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    if sys.hexversion < 0x030B0000:
        sys.exit(f"bjtrainer needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)], stdout=2):
        sys.exit(f"Could not make {VENV}. Debian and Ubuntu need: sudo apt install python3-venv")
    if subprocess.call([PYTHON, "-m", "pip", "install", "-e", f".{extra}"], cwd=ROOT, stdout=2):
        sys.exit("Installing failed, for the reason above. The first start needs the internet.")
    stamp.write_bytes(wanted)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to answer.
    if sys.argv[1:2] == ["test"]:
        install("[test]")
        sys.exit(subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *sys.argv[2:]], cwd=ROOT))
    install("")
    sys.exit(subprocess.call([PYTHON, "-m", "bjtrainer", *sys.argv[1:]]))
