from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings

from bjtrainer.engine.dealing import Dealing
from bjtrainer.engine.rules import parse_rules
from bjtrainer.files.errors import BadInputError
from bjtrainer.formats import toml_writing
from bjtrainer.formats.manifest import Manifest
from bjtrainer.formats.toml_game import read_manifest
from bjtrainer.formats.toml_source import parse_toml
from bjtrainer.library.catalog import Library
from bjtrainer.strategy.betting import Flat, Program, Ramp
from bjtrainer.strategy.counting import Counting, Rounding
from bjtrainer.strategy.game import Game, Neighbour
from bjtrainer.strategy.playing import Index
from bjtrainer.strategy.systems import Basis
from tests.formats.samples import BJTABLES, CHART, games, inspected

LIBRARY = Library(None)


def read(text):
    return read_manifest(parse_toml(text), LIBRARY, "test")


def test_only_the_rules_are_required():
    rules = parse_rules("2D H17")
    dealing = Dealing(min_bet_mills=10_000, max_bet_mills=1000 * 10_000)
    game = Game("test", rules, LIBRARY.strategy("basic", rules), dealing, Counting(LIBRARY.system("hi-lo")))
    assert read('rules = "2d/h17"') == Manifest(game, 1_000_000_000, 1, 100_000)
    assert game.play.insurance is False


def test_a_counted_manifest():
    manifest = read("""
        rules = "6D S17 DAS"
        rounds = 2e6
        [dealing]
        penetration = 0.7
        [count]
        rounding = "Nearest"
        [play]
        deviations = ["illustrious-18"]
        insurance = 2
        [betting]
        ramp = { "+3" = 4, "-1" = 0.5 }
    """)
    game = manifest.game
    assert (manifest.rounds, game.dealing.penetration.amount) == (2_000_000, Fraction(7, 10))
    assert (game.counting.rounding, game.play.insurance) == (Rounding.NEAREST, Index(2))
    assert game.betting == Ramp(((-1, Fraction(1, 2)), (3, 4)))
    assert game.dealing.min_bet_mills == 5000


@pytest.mark.parametrize("unit", [1, 5, 100])
def test_the_default_limits_follow_the_unit(unit):
    dealing = read(f'rules = ""\nunit = {unit}').game.dealing
    assert (dealing.min_bet_mills, dealing.max_bet_mills) == (unit * 1000, unit * 1_000_000)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("round = 5", 2, "Did you mean rounds"),
        ("rounds = 0", 2, "rounds"),
        ("rounds = true", 2, "not a number"),
        ("rounds = 1e999999999", 2, "not a number"),
        ("seed = -1", 2, "seed"),
        ("unit = 0.001", 2, "cents"),
        ("version = 2", 2, "newer"),
        ("rules = 'again'", 2, "not valid TOML"),
        ("dealing = 5", 2, "must be a table"),
        ("[dealing]\n# penetraton\n\npenetraton = 0.5", 5, "Did you mean penetration"),
        ("[dealing]\npenetration = 75", 3, "from 0 to 1"),
        ("[dealing]\npenetration = nan", 3, "not a number"),
        ("[dealing]\npenetration = 0.5\ncut_cards = 9", 4, "Keep one"),
        ("[dealing]\ncut_decks = 7", 3, "outside a shoe"),
        ("[dealing]\nburn_cards = 1\nseats = 8", 4, "1 to 7 seats"),
        ("[dealing]\nseats = 2\nseat = 3", 4, "no seat 3"),
        ("[count]\nsystem = 'hilow'", 3, "Did you mean hi-lo"),
        ("[count]\nrounding = 'up'", 3, "'floor'"),
        ("[count.system]\nname = 'x'\ntags = [1, 2]", 4, "2 tags"),
        ("[count.system]\ntags = { 2 = 1 }", 3, "no tag for 3"),
        ("[count]\nsystem = 'none'\n[betting]\nramp = { 2 = 2 }", 4, "no counting system"),
        ("[count]\nsystem = 'none'\n[play]\ninsurance = 3", 5, "needs a counting system"),
        ("[count]\nsystem = 'ko'\n[play]\ndeviations = ['illustrious-18']", 5, "for Hi-Lo, not KO"),
        ("[play]\ndeviations = [\n'illustrious-18',\n'fab-4',\n]", 5, "surrender"),
        ("[play]\nstrategy = 'gone.csv'", 3, "no file gone.csv"),
        ("[[play.deviations]]\nplays = [\n{hand=9, up=2, action='split', index=1},\n]", 4, "not a pair"),
        (f"play.deviations = {['fab-4'] * 21}", 2, "at most 20"),
        ("betting = 'ko-6d'", 2, "for KO, not Hi-Lo"),
        ("[betting]\nramp = { 2 = 1001 }", 2, "above the table maximum"),
        ("[betting]\nramp = { 2 = -1 }", 2, "negative"),
        ("[betting.ramp]\n2 = 2\n'+2' = 3", 4, "two bets"),
        ("[betting.ramp]\n2 = 2\nhigh = 3", 4, "not a whole number"),
        ("[betting]\nkind = 'flat'\nramp = { 2 = 2 }", 4, "not a key of flat"),
        ("[betting]\nkind = 'ramp'", 2, "needs the key ramp"),
        ("[betting]\nkind = 'progression'\nname = 'lucky'", 4, "not a progression"),
        ('[betting]\nsource = """\nbet = 1\nimport os\n"""', 3, "Line 2 of the betting program"),
        ("[betting]\nunits = 1\n[dealing]\nmin_bet = 25", 2, "under the table minimum"),
        ("[[neighbours]]\n[[neighbours]]\nplan = 1", 4, "not a key"),
    ],
)
def test_a_bad_game_is_refused_by_line(text, line, cause):
    with pytest.raises(BadInputError, match=cause) as refusal:
        read(f'rules = "6D"\n{text}\n')
    assert refusal.value.line == line


def test_parts_in_files_are_found_beside_the_game(tmp_path):
    (tmp_path / "my chart.csv").write_text(CHART)
    (tmp_path / "bets.txt").write_text("bet = 2")
    (tmp_path / "plays.csv").write_text("hand,up,action,index\n16,10,stand,1")
    text = f"""
        rules = '{BJTABLES / "OPTIONS.DAT"}'
        dealing.seats = 2
        count.system = '{BJTABLES / "COUNT.MNC"}'
        play = {{ strategy = "my chart.csv", deviations = "plays.csv" }}
        betting.file = "bets.txt"
    """
    game = inspected(tmp_path, text).content.game
    assert (game.rules.decks, game.strategy.name, game.betting) == (4, "my chart.csv", Program("bet = 2"))
    assert game.deviations[0].system.basis is Basis.RATIO
    assert game.neighbours == (Neighbour(LIBRARY.strategy("basic", game.rules), Flat()),)


def test_an_error_in_a_parts_file_names_that_file(tmp_path):
    (tmp_path / "chart.csv").write_text(CHART.replace("9,H", "9,Z"))
    with pytest.raises(BadInputError, match=r"chart\.csv, line 3"):
        inspected(tmp_path, 'rules = ""\nplay.strategy = "chart.csv"')


def test_a_file_that_names_itself_is_refused(tmp_path):
    with pytest.raises(BadInputError, match=r"line 1: file\.toml refers back to itself"):
        inspected(tmp_path, 'rules = "file.toml"')


def test_toml_copied_from_a_page(tmp_path):
    text = "```toml\n[system]\nname = “Mine”\ntags = [1, 1, 1, 1, 1, 0, 0, 0, −1, −1]\n```"
    assert inspected(tmp_path, text).content == replace(LIBRARY.system("hi-lo"), name="Mine")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (
            "[system]\nbasis = 'true'\ntags = [1,1,1,1,1,1,0,0,-1,-1]",
            "should balance, but one deck sums to +4",
        ),
        ("[system]\ntags = [-1,-1,-1,-1,-1,0,0,0,1,1]", "wrong way round"),
        ("[betting]\nramp = { 2 = 4, 3 = 2 }", "falls to 2 units"),
        ("[indices]", "no indices"),
        ("rules = '2D'\nplay.deviations = 'illustrious-18'", "not 2D"),
        ("rules = ''\ncount.system = 'zen'\nplay.deviations = 'illustrious-18'", "for Hi-Lo, not Zen"),
        ("rules = ''\ncount.rounding = 'nearest'\nplay.deviations = 'illustrious-18'", "not nearest"),
        ("rules = ''\ncount.divisor = 'dealt'", "mistake"),
        (f"rules = ''\ncount.system = 'none'\nplay.strategy = '{BJTABLES / 'MAINHARD.DAT'}'", "always 0"),
    ],
    ids=lambda text: text[-24:],
)
def test_what_is_legal_but_suspect(tmp_path, text, warning):
    (found,) = inspected(tmp_path, text).warnings
    assert warning in found


@settings(max_examples=25)
@given(games())
def test_a_game_reads_back_equal(game):
    manifest = Manifest(game, 5, 0, 2)
    assert read(toml_writing.manifest_text(manifest)) == manifest
