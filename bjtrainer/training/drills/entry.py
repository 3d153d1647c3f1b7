"""A number as it is typed, key by key."""

import re
from fractions import Fraction

BACKSPACE = "\b"
_PARTIAL = re.compile(r"-?[0-9]{0,9}([.,][0-9]{0,3})?")
_THOUSANDS = re.compile(r"-?[1-9][0-9]*,[0-9]{3}")


def typed(text: str, key: str) -> str:
    """Return `text` after a key. Minus flips the sign at any point; a key that makes no number is ignored."""
    if key == BACKSPACE:
        return text[:-1]
    if key in ("-", "−"):
        return text[1:] if text.startswith("-") else f"-{text}"
    if key == "+":
        return text.removeprefix("-")
    longer = text + key
    return longer if _PARTIAL.fullmatch(longer) else text


def typed_number(text: str) -> Fraction | None:
    """Return the number, or None while there is no digit. "2,5" has a decimal comma, and "1,200" has not."""
    text = text.replace(",", "" if _THOUSANDS.fullmatch(text) else ".")
    return Fraction(text) if any(map(str.isdigit, text)) else None
