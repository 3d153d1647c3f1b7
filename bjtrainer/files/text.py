"""Decoding text as people really save it."""

import codecs
import re
from pathlib import Path

from bjtrainer.files.errors import BadInputError, located

MEGABYTE = 1_000_000

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u200b\ufeff", "")
)


def read_text(path: Path, *, limit_bytes: int = MEGABYTE, legacy: str = "cp1252") -> str:
    """Return the file's text with `\\n` line ends. Raises BadInputError if unreadable or too large."""
    with located(path=path):
        return decode(read_bytes(path, limit_bytes=limit_bytes), legacy=legacy)


def read_bytes(path: Path, *, limit_bytes: int = MEGABYTE) -> bytes:
    """Read no more than the limit. Raises BadInputError if the file is unreadable or larger."""
    try:
        if path.is_dir():
            raise BadInputError("This is a folder, not a file.", path=path)
        with path.open("rb") as file:
            content = file.read(limit_bytes + 1)
    except FileNotFoundError:
        raise BadInputError("There is no such file.", path=path) from None
    except OSError as error:
        raise BadInputError(f"The file cannot be read: {error.strerror}.", path=path) from error
    if len(content) > limit_bytes:
        raise BadInputError(f"The file is over the limit of {limit_bytes / MEGABYTE:g} MB.", path=path)
    return content


def decode(content: bytes, *, legacy: str = "cp1252") -> str:
    """Decode UTF-8, UTF-16, UTF-32 or else the `legacy` code page. Raises BadInputError on binary data."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInputError("This is a spreadsheet or an archive, not text. Save it as CSV.")
    encoding = _wide_or_marked_encoding(content)
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise BadInputError(f"The file starts as {encoding.upper()} text, but is damaged.") from None
        text = content.decode(legacy, errors="replace")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\x1a[\x1a\x00\s]*\Z", "", text) if text.count("\x1a") < 256 else text  # DOS's end mark.
    if _CONTROL.search(text):
        raise BadInputError("This is not a text file.")
    return text


def plain(text: str) -> str:
    """Trim `text` and turn typographic dashes and spaces into the ones on the keyboard."""
    return text.translate(_PLAIN).strip()


def _wide_or_marked_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:400]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return encoding
    return None
