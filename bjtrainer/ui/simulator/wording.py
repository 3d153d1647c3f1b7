"""How the Simulator page writes its numbers."""

from bjtrainer.simulation.run import Run
from bjtrainer.strategy.betting import Progression, stated_bets

_SCALES = ((10**9, "billion"), (10**6, "million"))


def rounds_text(rounds: float) -> str:
    """Return "250,000", "12.5 million" or "1 billion"."""
    size, name = next(((size, name) for size, name in _SCALES if rounds >= size), (0, ""))
    return f"{int(rounds * 10 / size) / 10:,g} {name}" if size else f"{rounds:,.0f}"


def short_rounds(rounds: float) -> str:
    size, letter = next(
        pair for pair in ((1e9, "B"), (1e6, "M"), (1e3, "k"), (1, "")) if rounds >= pair[0] or not pair[1]
    )
    return f"{rounds / size:g}{letter}"


def chance_text(chance: float) -> str:
    return "under 0.1%" if chance < 0.001 else "100%" if chance == 1 else f"{min(chance, 0.999):.1%}"


def expectation_text(run: Run) -> str:
    """Return units per 100 rounds, with the 95% margin."""
    margin = run.estimate.margin
    return f"{100 * run.estimate.worth.ev:+.3f}" + ("" if margin is None else f" ± {100 * margin:.3f}")


def bets_text(run: Run) -> str:
    """Return "Flat", "1 to 12", "Martingale" or "Program"."""
    policy = run.game.betting
    if isinstance(policy, Progression):
        return policy.name.capitalize()
    bets = sorted(set(stated_bets(policy)))
    if len(bets) > 1:
        return f"{float(bets[0]):.3g} to {float(bets[-1]):.4g}"
    return "Flat" if bets else "Program"


def run_name(run: Run) -> str:
    return run.game.name or str(run.game.rules)


def run_summary(run: Run) -> str:
    rounds = rounds_text(run.totals.rounds)
    return f"{run_name(run)} · {run.game.rules} · {rounds} rounds · run {run.hash[:8]}"
