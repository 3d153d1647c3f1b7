import pytest

from bjtrainer.ui.theme import apply_theme


@pytest.fixture(autouse=True)
def dark_theme(qapp):
    """Start every test in the dark theme, as the app does."""
    apply_theme(qapp, "dark")
