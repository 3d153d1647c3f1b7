import subprocess
import sys

import pytest

from bjtrainer.analysis import basic
from bjtrainer.engine.rules import parse_rules
from bjtrainer.library import charts
from bjtrainer.library.charts import basic_strategy, chart_path, is_ready

UNUSUAL = parse_rules("3D D9")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(charts, "cache_folder", lambda: tmp_path / "cache")
    charts._chart.cache_clear()
    yield tmp_path / "cache"
    charts._chart.cache_clear()


def test_a_shipped_chart_needs_no_analyser():
    script = (
        "import sys; from bjtrainer.library.charts import *; basic_strategy(Rules(8, True));"
        "sys.exit(bool({'numba', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.call([sys.executable, "-c", script]) == 0


def test_another_chart_is_computed_once(monkeypatch):
    assert not is_ready(UNUSUAL)
    computed = basic_strategy(UNUSUAL)
    charts._chart.cache_clear()
    monkeypatch.delattr(basic, "compute_basic_strategy")
    assert is_ready(UNUSUAL)
    assert basic_strategy(UNUSUAL) == computed


def test_a_damaged_cache_is_computed_again():
    chart_path(UNUSUAL).parent.mkdir(parents=True)
    chart_path(UNUSUAL).write_text("Hand,2,3")
    assert basic_strategy(UNUSUAL) == basic.compute_basic_strategy(UNUSUAL)


def test_a_chart_is_served_where_nothing_can_be_cached(cache):
    cache.write_text("a file, where the folder should be")
    assert basic_strategy(UNUSUAL).name == "basic"
    assert not is_ready(UNUSUAL)
