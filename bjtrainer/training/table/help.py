"""What the table says when the user asks for help."""

from bjtrainer.engine.money import money_text
from bjtrainer.strategy.counting import Counting, Tally, count_text
from bjtrainer.strategy.game import Game
from bjtrainer.strategy.systems import Basis
from bjtrainer.training.drills.tallies import tags_text
from bjtrainer.training.table.prompts import BetPrompt, NumberPrompt, Prompt

_ALWAYS = (
    "Space pauses. [ and ] change the speed. W gives the reasons for the last verdict. "
    "Alt+C shows the count and Alt+A the right move. Alt+P switches pause mode and Alt+B the supervisor."
)


def count_report(counting: Counting, tally: Tally) -> str:
    """Return the count in the terms that this player uses, and the cards remaining."""
    left = f"{tally.cards_in_shoe} cards left"
    if not counting.system.counts:
        return f"No count is kept at this level; {left}"
    parts = [f"Running count {count_text(tally.running)}"]
    if counting.system.basis is Basis.TRUE:
        parts.append(f"true count {count_text(counting.count(tally))}")
        left += f" ({float(counting.deck_estimate.decks(tally.cards_in_shoe)):.3g} decks)"
    elif counting.system.basis is Basis.RATIO:
        parts.append(f"index {count_text(counting.count(tally))}")
    if counting.system.ace_adjustment:
        parts += [f"aces seen {tally.seen[0]}", f"betting count {count_text(counting.betting_count(tally))}"]
    return f"{', '.join(parts)}; {left}"


def greeting(game: Game) -> str:
    """Return what a player needs in order to begin: how to count, or else where to find the right plays."""
    system = game.counting.system
    if not system.counts:
        return "Unsure of a play? Alt+A shows the right move, and the Strategy page has the whole chart."
    start = game.counting.start(game.rules.decks)
    opening = "" if system.basis is Basis.RATIO else f"Start at {count_text(start)}. "
    return f"{opening}{system.name}: {tags_text(system)}."


def how_to_answer(prompt: Prompt | None, *, classic: bool) -> str:
    """Describe bets or plays, whichever is due, and the keys that always work."""
    if isinstance(prompt, BetPrompt):
        limits = f"{money_text(prompt.min_mills)} to {money_text(prompt.max_mills)}"
        due = (
            f"Type an even bet of {limits} and end it with . or Enter. x cancels what you have typed."
            if classic
            else f"Type a bet of {limits} and press Enter. Enter alone repeats your last bet."
        )
    elif isinstance(prompt, NumberPrompt):
        due = "Type the number, with a minus sign if it needs one, and press Enter."
    elif classic:
        due = (
            "Type h to hit, st to stand, d to double, sp to split, su to surrender, i or y to insure, "
            "n to decline and bj to declare a blackjack. Esc or Enter clears half a command."
        )
    else:
        due = (
            "Press H to hit, S to stand, D to double, P to split or R to surrender, and Y or N for insurance."
        )
    return f"{due}\n\n{_ALWAYS}"
