"""A run's state in words."""

from bjtrainer.history.facts import Graded, Verdict
from bjtrainer.history.findings import Cost
from bjtrainer.training.drills.run import Phase, Run
from bjtrainer.training.drills.scenes import BlankChart

# Only a wrong answer's question is still on the felt when its verdict shows.
_OPENINGS = {
    Verdict.RIGHT: "The last was right.",
    Verdict.CLOSE: "The last was close enough.",
    Verdict.WRONG: "Wrong.",
}


def caption(run: Run) -> str:
    """Return the line above the picture."""
    if run.paused:
        return ""
    match run.phase:
        case Phase.READY:
            return "Ready for the next deal?"
        case Phase.DEALING:
            return ""
        case Phase.LESSON if len(run.question.lesson) > 1:
            return "Step through the cards to find the slip"
        case Phase.LESSON if run.question.moves and run.feedback:
            return f"The move is {run.feedback.expected}"
    return run.question.ask


def cover_text(run: Run) -> str:
    """Return what hides the scene, if anything does. A chart has nothing to remember, and stays."""
    if run.paused:
        return "Paused"
    late = run.allowance_left == 0 and not isinstance(run.scene.picture, BlankChart)
    return "Time is up. Give your best answer." if late else ""


def progress_text(run: Run) -> str:
    number = len(run.decisions) + (run.phase is not Phase.LESSON)
    parts = [f"{number} of {run.drill.length}" if run.drill.length else f"Hand {number}"]
    if run.drill.length == 1:
        parts.clear()
    if run.pace:
        parts.append(f"Pace {run.pace.level}")
    misses = sum(decision.graded.verdict is Verdict.WRONG for decision in run.decisions)
    if misses and not run.drill.setup.hold_feedback:
        parts.append(f"{misses} missed")
    return "  ·  ".join(parts)


def clock_text(run: Run) -> str:
    """Return the time left against the clock, and otherwise the time spent."""
    limit = run.drill.time_limit_ms
    seconds = -((run.elapsed_ms - limit) // 1000) if limit else run.elapsed_ms // 1000
    return "{}:{:02}".format(*divmod(max(0, seconds), 60))


def cost_text(cost: Cost) -> str:
    return f"It costs {cost.bets:.1%} of the bet." if cost.bets >= 0.0005 else "It costs next to nothing."


def feedback_text(graded: Graded) -> str:
    text = f"{_OPENINGS[graded.verdict]} {graded.reason}"
    if graded.verdict is Verdict.RIGHT or "you said" in graded.reason:
        return f"{text}."
    return f"{text}; you said {graded.answer}."
