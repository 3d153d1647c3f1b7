"""An experiment: all that decides a simulation's result, and its division into sessions."""

from dataclasses import dataclass
from functools import cached_property

from bjtrainer.formats.manifest import Manifest
from bjtrainer.simulation.errors import ErrorRates
from bjtrainer.simulation.shoe_file import ShoeFile

MAX_BLOCKS = 512


@dataclass(frozen=True)
class Experiment:
    manifest: Manifest
    shoes: ShoeFile | None = None
    """Shoes to play in place of the seed's."""
    errors: ErrorRates | None = None

    @cached_property
    def sessions(self) -> int:
        return -(-self.manifest.rounds // self.manifest.session_rounds)

    @cached_property
    def block_sessions(self) -> int:
        """A power of two, so that the blocks of a shorter run nest in those of a longer one."""
        return 1 << ((self.sessions - 1) // MAX_BLOCKS).bit_length()

    def rounds_of(self, session: int) -> int:
        return min(
            self.manifest.session_rounds, self.manifest.rounds - session * self.manifest.session_rounds
        )
