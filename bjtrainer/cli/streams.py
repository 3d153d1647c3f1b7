"""The standard streams as scripts leave them: closed, cut short, full, or short of a character."""

import io
import os
import sys


def prepare() -> None:
    """Give a closed stream somewhere to go. Without that, `print` sends warnings into the results."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack a suit or an accent.


def flush_results() -> None:
    """Raises OSError, and then drops what is unwritten, so that Python does not try again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        raise
