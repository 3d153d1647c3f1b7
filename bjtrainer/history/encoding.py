"""Facts to and from the values of their rows. This is a stored format: it may grow, but never change."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields
from datetime import UTC, datetime, timedelta, timezone
from fractions import Fraction
from functools import lru_cache
from typing import Any, get_args, get_type_hints

from bjtrainer.engine.cards import DECK, Card
from bjtrainer.engine.events import Asked, Box, Event, Outcome
from bjtrainer.engine.hands import Hand
from bjtrainer.engine.moves import Action, Choice, Stage
from bjtrainer.engine.rules import parse_rules
from bjtrainer.history.facts import Decision, Graded, Topic, Verdict
from bjtrainer.strategy.counting import Tally
from bjtrainer.strategy.spots import SPOTS, Spot

SPOTS_BY_NAME = {str(spot): spot for spot in SPOTS}

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_EVENTS = {kind.__name__: kind for kind in get_args(Event) if kind is not Asked}
_FIELD_TYPES = {name: tuple(get_type_hints(kind).values()) for name, kind in _EVENTS.items()}
_READERS: Mapping[object, Callable[[Any], object]] = {
    int: int,
    bool: bool,
    Action: Action,
    Outcome: Outcome,
    Card: DECK.__getitem__,
    tuple[int, ...]: tuple,
    tuple[Card, ...]: lambda codes: tuple(DECK[code] for code in codes),
    tuple[Box, ...]: lambda boxes: tuple(Box(*box) for box in boxes),
}
_rules = lru_cache(maxsize=64)(parse_rules)


def encode_time(time: datetime) -> tuple[int, int]:
    """Return microseconds since 1970 in UTC, and the local offset in seconds."""
    offset = time.utcoffset()
    if offset is None:
        raise ValueError("A recorded time needs its offset from UTC.")
    return (time - _EPOCH) // _MICROSECOND, round(offset.total_seconds())


def decode_time(time_us: int, offset_s: int) -> datetime:
    """Return the time as the player's clock showed it."""
    return (_EPOCH + time_us * _MICROSECOND).astimezone(timezone(timedelta(seconds=offset_s)))


def encode_events(events: tuple[Event, ...]) -> str:
    """Return a JSON list for each event: its class's name, then its fields in order."""
    return _json([[type(event).__name__, *_values(event)] for event in events if type(event) is not Asked])


def decode_events(text: str) -> tuple[Event, ...]:
    return tuple(_event(name, values) for name, *values in json.loads(text))


def encode_decision(decision: Decision) -> dict[str, object]:
    """Return the columns of a decision's row, but for its session."""
    graded, choice = decision.graded, decision.graded.choice
    time_us, offset_s = encode_time(decision.time)
    return {
        "sequence": decision.sequence,
        "time_us": time_us,
        "offset_s": offset_s,
        "day": decision.time.date().isoformat(),
        "topic": graded.topic.value,
        "spot": str(Spot.of(choice)) if choice and choice.stage is not Stage.INSURANCE else None,
        "verdict": graded.verdict.value,
        "answer_ms": decision.answer_ms,
        "assisted": decision.assisted,
        "count_shown": decision.count_shown,
        "repeat": decision.repeat,
        "shoe": decision.shoe,
        "round": decision.round,
        "event": decision.event,
        "error": None if graded.error is None else float(graded.error),
        "cards": graded.cards,
        "count": None if graded.count is None else str(graded.count),
        "prompt": graded.prompt,
        "answer": graded.answer,
        "expected": graded.expected,
        "reason": graded.reason,
        "tally": graded.tally and _encode_tally(graded.tally),
        "choice": choice and _encode_choice(choice),
    }


def decode_decision(row: Mapping[str, Any]) -> Decision:
    """Read a decision's row, joined with its session's `uuid`."""
    graded = Graded(
        topic=Topic(row["topic"]),
        prompt=row["prompt"],
        answer=row["answer"],
        expected=row["expected"],
        verdict=Verdict(row["verdict"]),
        reason=row["reason"],
        count=row["count"] and _fraction(row["count"]),
        tally=row["tally"] and _decode_tally(row["tally"]),
        choice=row["choice"] and _decode_choice(row["choice"]),
        error=row["error"],
        cards=row["cards"],
    )
    return Decision(
        session=row["uuid"],
        sequence=row["sequence"],
        time=decode_time(row["time_us"], row["offset_s"]),
        graded=graded,
        answer_ms=row["answer_ms"],
        assisted=bool(row["assisted"]),
        count_shown=bool(row["count_shown"]),
        repeat=bool(row["repeat"]),
        shoe=row["shoe"],
        round=row["round"],
        event=row["event"],
    )


@lru_cache(maxsize=1024)
def _fraction(text: str) -> Fraction:
    return Fraction(text)


def _event(name: str, values: list[object]) -> Event:
    kinds = _FIELD_TYPES[name]  # Longer than `values` where a field with a default was added later.
    event: Event = _EVENTS[name](*(_READERS[kind](value) for kind, value in zip(kinds, values, strict=False)))
    return event


def _encode_choice(choice: Choice) -> str:
    return _json([str(choice.rules), *_values(choice.hand), choice.upcard, choice.stage, choice.hands_in_box])


def _decode_choice(text: str) -> Choice:
    rules, codes, bet_mills, from_split, upcard, stage, hands_in_box = json.loads(text)
    hand = Hand(tuple(DECK[code] for code in codes), bet_mills, from_split)
    return Choice(_rules(rules), hand, DECK[upcard], Stage(stage), hands_in_box)


def _encode_tally(tally: Tally) -> str:
    return _json([tally.decks, tally.cards_in_shoe, str(tally.running), tally.seen, str(tally.ratio)])


def _decode_tally(text: str) -> Tally:
    decks, cards_in_shoe, running, seen, ratio = json.loads(text)
    return Tally(decks, cards_in_shoe, _fraction(running), tuple(seen), _fraction(ratio))


def _values(record: Any) -> list[object]:
    return [getattr(record, field.name) for field in fields(record)]


def _json(values: list[Any]) -> str:
    return json.dumps(values, separators=(",", ":"), default=_plain)


def _plain(value: Card | Box) -> object:
    match value:
        case Card():
            return value.code
        case Box():
            return _values(value)
    raise TypeError(f"The history cannot store {value!r}.")
