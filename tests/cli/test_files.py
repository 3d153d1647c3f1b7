"""The commands and options that read and write the library's files."""

from dataclasses import replace
from datetime import date

import pytest

from bjtrainer.cli.options import chooser
from bjtrainer.files.errors import BadInputError
from bjtrainer.files.folders import shipped_folder
from bjtrainer.history.store import Store
from bjtrainer.library.catalog import Library
from bjtrainer.library.exporting import part_of
from bjtrainer.library.profile_archive import export_profile
from bjtrainer.simulation.shoe_file import write_shoe_file
from bjtrainer.strategy.betting import Flat
from tests.formats.samples import BJTABLES, CHART, DATA

SHIPPED = shipped_folder("strategies")


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        (BJTABLES, "game"),
        (BJTABLES / "BJSTRAT.1", "strategy"),
        (BJTABLES / "MAINHARD.DAT", "strategy"),
        (BJTABLES / "COUNT.MNC", "system"),
        (BJTABLES / "OPTIONS.DAT", "rules"),
        (DATA / "chart.csv", "strategy"),
        (DATA / "version_1" / "settings.toml", "settings"),
        (DATA / "version_1" / "settings-app.toml", "settings"),
        (DATA.parent / "coach" / "test-out-version-1.json", "test-out"),
        (SHIPPED / "indices" / "fab-4.toml", "indices"),
        (SHIPPED / "ramps" / "ko-6d.toml", "betting"),
        (SHIPPED / "games" / "six-deck-ko.toml", "game"),
        (DATA.parent / "bridge" / "version_1.bridge", "bridge-game"),
        (DATA.parent / "bridge" / "movement_version_1.csv", "bridge-movement"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_check_recognises(cli, path, kind):
    assert cli("check", path, "--json").json == {"kind": kind, "warnings": []}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('rules = "6D"\nrounds = 5', "manifest"),
        ("if count > 1: bet = 2", "betting"),
        ("Board;NS;EW;NS score\n1;1;2;420\n1;3;4;-50", "bridge-results"),
    ],
)
def test_check_goes_by_content(cli, tmp_path, text, kind):
    (tmp_path / "file").write_text(text)
    assert cli("check", tmp_path / "file", "--json").json["kind"] == kind


def test_check_recognises_what_the_other_commands_write(cli, home, tmp_path):
    Store(home, date(2026, 1, 1)).close()
    export_profile(home, tmp_path / "profile.zip")
    write_shoe_file(tmp_path / "shoes", 1, 1, 1, [bytes(range(52))])
    (tmp_path / "resolved").write_text(cli("manifest", "hi-lo-counted", "--json").out)
    paths = [home / "history.sqlite", *(tmp_path / name for name in ("profile.zip", "shoes", "resolved"))]
    kinds = [cli("check", path, "--json").json["kind"] for path in paths]
    assert kinds == ["history", "profile", "shoes", "manifest"]


def test_check_warns_without_failing(cli):
    outcome = cli("check", BJTABLES / "MISPRINT.DAT")
    assert (outcome.status, outcome.out.count("Warning:")) == (0, 3)
    outcome = cli("check", SHIPPED / "indices" / "illustrious-18.toml", "--system", "ko", "--json")
    assert outcome.json["warnings"] == ["The Illustrious 18 indices are for Hi-Lo, not KO."]


@pytest.mark.parametrize(
    ("text", "message"),
    [(CHART.replace("9,H", "9,Z"), "file, line 3: 'Z'"), ("Dear Sir", "not a file that"), ("", "empty")],
    ids=["code", "letter", "empty"],
)
def test_check_reports_errors(cli, tmp_path, text, message):
    (tmp_path / "file").write_text(text)
    outcome = cli("check", tmp_path / "file", "--json")
    assert (outcome.status, outcome.out, message in outcome.err) == (2, "", True)


def test_check_names_a_setting_that_cannot_be_used(cli, tmp_path):
    (tmp_path / "settings.toml").write_text("[table]\nspeed = 99")
    (warning,) = cli("check", tmp_path / "settings.toml", "--json").json["warnings"]
    assert "table.speed" in warning


@pytest.mark.parametrize(("ramp", "warnings"), [("-99 = 0, 1 = 1", 0), ("1 = 2, 3 = 0", 1)])
def test_a_ramp_may_start_by_sitting_out(cli, tmp_path, ramp, warnings):
    (tmp_path / "bets.toml").write_text(f"[betting]\nramp = {{ {ramp} }}")
    assert len(cli("check", tmp_path / "bets.toml", "--json").json["warnings"]) == warnings


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text.replace('"burn_cards"', '"burn": 5, "burn_cards"'), "'burn' is not a key"),
        (lambda text: text.replace('"basis"', '"aces": "2", "basis"'), "'aces' is not a key"),
        (lambda text: f"[{text}]", "neither a game nor"),
    ],
)
def test_nothing_in_a_resolved_manifest_is_passed_over(cli, tmp_path, edit, message):
    (tmp_path / "m.json").write_text(edit(cli("manifest", "hi-lo-counted").out))
    assert message in cli("manifest", tmp_path / "m.json").err


@pytest.mark.parametrize(("start", "warnings"), [(20, 0), (80, 1)])
def test_check_warns_of_a_start_that_puts_indices_out_of_sight(cli, tmp_path, start, warnings):
    (tmp_path / "game.toml").write_text(f'rules = "6D"\n[count]\nsystem = "ko"\nstarting_count = {start}')
    assert len(cli("check", tmp_path / "game.toml", "--json").json["warnings"]) == warnings


def test_list_shows_saved_things_and_computed_correlations(cli, home):
    library = Library(home)
    library.save(replace(library.system("hi-lo"), name="Mine"))
    (mine,) = [line for line in cli("list", "systems", "--json").json if not line["shipped"]]
    assert (mine["key"], round(mine["betting_correlation"], 2)) == ("mine", 0.97)
    assert "Mine (yours)" in cli("list").out


@pytest.mark.parametrize("part", ["system", "strategy", "indices", "betting"])
def test_convert_writes_a_part_that_reads_back(cli, tmp_path, part):
    library, path = Library(None), tmp_path / "part.toml"
    assert cli("convert", "six-deck-surrender", path, "--part", part).status == 0
    assert library.load(path).value == part_of(library.game("six-deck-surrender"), part)


def test_convert_goes_to_bjtables_and_back_and_says_what_is_lost(cli, tmp_path):
    assert "Insurance is lost" in cli("convert", "six-deck-hi-lo", tmp_path / "dos").err
    assert cli("convert", tmp_path / "dos", tmp_path / "game.toml").err == ""
    library = Library(None)
    assert library.game(tmp_path / "game.toml").play.cells == library.default_game().play.cells


def test_convert_refuses_to_overwrite_or_to_misfile(cli, tmp_path):
    (path := tmp_path / "chart.csv").write_text("mine")
    assert (cli("convert", "basic", path).status, path.read_text()) == (2, "mine")
    assert "cannot hold a counting system" in cli("convert", "ko", path, "--force").err
    assert cli("convert", "basic", path, "--force").status == 0
    assert path.read_text().startswith("Hand,2,3")


@pytest.mark.parametrize(
    ("options", "indices"),
    [
        ({}, ["Illustrious 18"]),
        ({"rules": "8d, ls"}, ["Illustrious 18", "Fab 4"]),
        ({"rules": "2D"}, []),
        ({"system": "KO"}, ["KO insurance"]),
        ({"system": "none"}, []),
        ({"strategy": str(DATA / "chart.csv")}, []),
        ({"deviations": "none"}, []),
        ({"rules": "LS", "deviations": "fab-4, illustrious18"}, ["Fab 4", "Illustrious 18"]),
        ({"game": "six-deck-surrender", "rules": "6D"}, ["Illustrious 18"]),
        ({"game": "six-deck-surrender", "deviations": "fab-4"}, ["Fab 4"]),
        ({"game": "six-deck-ko", "strategy": str(BJTABLES / "BJSTRAT.1")}, []),
    ],
)
def test_the_options_choose_their_indices(options, indices):
    assert [index_set.name for index_set in chooser().game(**options).deviations] == indices


def test_the_options_find_a_saved_game_but_never_in_place_of_a_shipped_one(home):
    library = Library(home)
    mine = replace(library.default_game(), betting=Flat())
    library.save(mine)
    library.save(replace(mine, name="Mine"))
    assert chooser().game(game="mine").betting == Flat()
    assert chooser().game(game=mine.name) == library.default_game()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"system": "ko", "deviations": "illustrious-18"}, "not KO"),
        ({"rules": "gone.toml"}, "no file"),
        ({"rules": "6D " * 200 + "X"}, "not a rule"),
        ({"system": str(BJTABLES / "OPTIONS.DAT")}, "holds rules, not a counting system"),
        ({"game": "x" * 5000}, "no game"),
        ({"game": ""}, "no game"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(BadInputError, match=cause):
        chooser().game(**options)
