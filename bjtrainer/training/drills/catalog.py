"""The names of the drills. Importing this loads none of them."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from bjtrainer.files.errors import BadInputError, quoted

if TYPE_CHECKING:
    from bjtrainer.training.drills.drill import Drill


@dataclass(frozen=True, slots=True)
class Listing:
    name: str
    title: str
    description: str

    def load(self) -> "type[Drill]":
        """Return the `DRILL` of the module that has this name."""
        drill: type[Drill] = import_module(f"{__package__}.{self.name.replace('-', '_')}").DRILL
        return drill


_LISTINGS = (
    Listing("flash", "Flash hands", "See a hand and make the right move, until it takes no thought."),
    Listing("countdown", "Count down a deck", "Keep the count through a whole deck, in under 25 seconds."),
    Listing("table-scan", "Table scan", "Count a whole dealt table at a glance."),
    Listing("tray", "Discard tray", "Judge the decks left from the cards in the tray."),
    Listing("true-count", "True count", "Turn a running count and a tray into the true count."),
    Listing("bet", "Bet sizing", "Turn the count into the bet that your ramp calls for."),
    Listing("index", "Indices and chart", "Name the index for a hand, or fill in a blank chart."),
)
DRILLS = {listing.name: listing for listing in _LISTINGS}
"""In the order in which they are best learned."""


def find_drill(name: str) -> Listing:
    """Raises BadInputError if there is no such drill."""
    if listing := DRILLS.get(name.strip().lower().replace("_", "-")):
        return listing
    raise BadInputError(f"There is no drill called {quoted(name)}. The drills are {', '.join(DRILLS)}.")
