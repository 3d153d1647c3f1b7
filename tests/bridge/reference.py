import csv
from pathlib import Path

DATA = Path(__file__).parent.parent / "data" / "bridge"


def reference_rows(name):
    with (DATA / name).open(newline="") as file:
        return list(csv.DictReader(file))
