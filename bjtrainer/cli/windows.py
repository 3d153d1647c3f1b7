"""The commands that open the main window."""

import sys


def require_display() -> None:
    """Exit with the remedy unless Qt can open a window."""
    from bjtrainer.ui.display import why_no_window

    if reason := why_no_window():
        sys.exit(f"Error: {reason}")
