"""What the settings and the current game add to a start: `python -m tests.benchmarks.library`."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 7
START = """
import time
import bjtrainer.strategy.game
from bjtrainer.files.folders import data_folder
began = time.process_time()
from bjtrainer.library.catalog import Library
from bjtrainer.library.settings import Settings
Settings(data_folder())
Library(data_folder()).game("six-deck-hi-lo")
print(1000 * (time.process_time() - began))
"""


def start_ms(scratch):
    """Run with compiled modules on disk, as an installed copy has."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    environment |= {"BJTRAINER_HOME": str(scratch / "home"), "PYTHONPYCACHEPREFIX": str(scratch / "modules")}
    return float(subprocess.check_output([sys.executable, "-c", START], env=environment))


def start_after_an_edit_ms(scratch, number):
    (scratch / "home" / "strategies" / f"{number}.txt").touch()
    return start_ms(scratch)


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "home" / "strategies").mkdir(parents=True)
        start_ms(scratch)
        edited = statistics.median(start_after_an_edit_ms(scratch, number) for number in range(RUNS))
        usual = statistics.median(start_ms(scratch) for _ in range(RUNS))
    print(f"Usual start: {usual:.0f} ms of CPU time (target: 100)")
    print(f"First start, or the first after a library file is edited: {edited:.0f} ms")


if __name__ == "__main__":
    main()
