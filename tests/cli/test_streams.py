"""Commands at the mercy of a script: these need a process of their own, for its streams and its exit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.formats.samples import BJTABLES, DATA

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full and a shell.")


def run(line, **streams):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    command = ["sh", "-c", f'exec "$0" -m bjtrainer {line}', sys.executable]
    return subprocess.run(command, env=environment, text=True, check=False, timeout=60, **streams)


@pytest.fixture(autouse=True)
def history(home):
    home.mkdir()
    shutil.copy(DATA.parent / "history" / "version-1.sqlite", home / "history.sqlite")


@pytest.mark.parametrize("line", ["--version", "history export"])
def test_a_full_disk_gets_one_message(line):
    done = run(f"{line} >/dev/full")
    assert (done.returncode, done.stderr) == (2, "Error: No space left on device.\n")


@pytest.mark.parametrize("line", ["--version", "history export"])
def test_a_reader_that_has_gone_is_no_error_to_report(line):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(line, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


def test_closed_streams_lose_only_what_was_meant_for_them():
    assert run("history export >&-").stderr == ""
    assert run("advise <&-").stderr.endswith("Error: Give the cards of a hand, such as A 7.\n")
    assert run(f"chart --json --strategy '{BJTABLES / 'MISPRINT.DAT'}' 2>&-").stdout.startswith("{")


@pytest.mark.parametrize("command", [["check"], ["history", "restore"]])
def test_a_path_that_the_system_refuses_is_bad_input(cli, command):
    outcome = cli(*command, "x" * 300)
    assert (outcome.status, outcome.err.endswith("File name too long.\n")) == (2, True)


def test_check_does_not_wait_on_a_pipe(cli, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "read only once" in cli("check", tmp_path / "pipe").err


def test_a_home_under_an_unknown_user_is_taken_as_it_is_written(cli, monkeypatch):
    monkeypatch.setenv("BJTRAINER_HOME", str(Path("~no-such-user") / "cards"))
    assert cli("chart", "--json").status == 0
