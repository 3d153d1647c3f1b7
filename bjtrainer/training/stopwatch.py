"""Answer time: monotonic, and stopped during a pause."""

import time
from collections.abc import Callable


class Stopwatch:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._banked = 0.0
        self._since: float | None = None

    @property
    def elapsed_ms(self) -> int:
        running = 0.0 if self._since is None else self._clock() - self._since
        return round(1000 * (self._banked + running))

    def restart(self) -> None:
        self._banked, self._since = 0.0, self._clock()

    def pause(self) -> None:
        if self._since is not None:
            self._banked += self._clock() - self._since
            self._since = None

    def resume(self) -> None:
        if self._since is None:
            self._since = self._clock()
