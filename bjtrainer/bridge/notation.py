"""Results as a scorer types them, which is also how a saved game holds them."""

import re

from bjtrainer.bridge.boards import Side
from bjtrainer.bridge.contracts import CONTRACT_PATTERN, Play, parse_contract, parse_declarer, parse_tricks
from bjtrainer.bridge.results import Line, Outcome, Result, Special
from bjtrainer.files.errors import BadInputError, quoted
from bjtrainer.files.text import plain

_PASSES = frozenset({"P", "PASS", "PASSED", "PASS OUT", "PASSED OUT", "PASSOUT", "ALL PASS", "AP"})
_SPECIALS = {special.value: special for special in Special}
_PLAY = re.compile(rf"(?P<contract>{CONTRACT_PATTERN}) ?(?:BY )?(?P<by>[NESW]) ?(?P<tricks>[-+=\d].*)")
_SCORE = re.compile(r"[+-]?\d{1,5}")
_NOTHING = Result()


def parse_entry(text: str, *, side: Side = Side.NS, current: Result = _NOTHING) -> Result:
    """Return what a line that holds `current` holds once `text` is typed in the column of `side`.

    `R` alone turns the pairs round, or back again; beside a result it marks them as reversed.
    Empty text clears the line. Raises BadInputError.
    """
    words = " ".join(plain(text).upper().split())
    if not words:
        return Result()
    if words == "R":
        return Result(current.outcome, not current.reversed)
    rest = words[1:] if words.startswith("R") else words.removesuffix("R")
    outcome = _parse_outcome(rest.strip(), side)
    if outcome is None:
        raise BadInputError(
            f"{quoted(text.strip())} is not a result. Type a score (420), a contract (4SX N -2), "
            "PASS, or one of R, A, T, B and O."
        )
    return Result(outcome, current.reversed or rest != words)


def format_entry(result: Result) -> str:
    """Return the text that `parse_entry` reads as this result."""
    outcome = "" if result.outcome is None else str(result.outcome or "PASS")
    return f"R {outcome}".strip() if result.reversed else outcome


def score_columns(line: Line) -> tuple[str, str]:
    """Return what a traveller shows under NS and under EW. A score stands under the side that made it."""
    score = line.ns_score
    if score is None:
        return str(line.result.outcome or ""), ""
    return (str(score), "") if score >= 0 else ("", str(-score))


def is_pass(text: str) -> bool:
    return text.upper() in _PASSES


def _parse_outcome(words: str, side: Side) -> Outcome | None:
    if words in _SPECIALS:
        return _SPECIALS[words]
    if is_pass(words):
        return 0
    if _SCORE.fullmatch(words):
        return int(words) if side is Side.NS else -int(words)
    if play := _PLAY.fullmatch(words):
        contract = parse_contract(play["contract"])
        return Play(contract, parse_declarer(play["by"]), parse_tricks(play["tricks"], contract))
    if re.match(CONTRACT_PATTERN, words):
        raise BadInputError("After the contract give the declarer and the tricks: 4S N =, 3NT W +1, 2HX E 6.")
    return None
