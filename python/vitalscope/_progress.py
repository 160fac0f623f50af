"""What a run shows while it goes on."""

import sys
import threading
import time

_WIDTH = 30
_SECONDS_BETWEEN_DRAWS = 0.1


class Progress:
    """A bar on standard error, where that is a terminal or a notebook. Any thread may advance it."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._done = 0
        self._failures: list[str] = []
        self._started = time.monotonic()
        self._drawn = 0.0
        self._is_shown = total > 0 and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        self._lock = threading.Lock()
        self._draw()

    def _draw(self) -> None:
        if self._is_shown:
            self._drawn = time.monotonic()
            bar = ("█" * (_WIDTH * self._done // self._total)).ljust(_WIDTH, "░")
            counts = f"{self._done}/{self._total} · {len(self._failures)} failed"
            print(f"\r{bar} {counts} · {self._drawn - self._started:.0f} s", end="", file=sys.stderr, flush=True)

    def advance(self, failure: str | None) -> None:
        with self._lock:
            self._done += 1
            if failure is not None:
                self._failures.append(failure)
            if time.monotonic() - self._drawn > _SECONDS_BETWEEN_DRAWS:
                self._draw()

    def tell(self, message: str) -> None:
        print("\n" + message if self._is_shown else message, file=sys.stderr)

    def finish(self) -> None:
        self._draw()
        if self._failures:
            counts = f"{len(self._failures)} of {self._done}"
            self.tell(f"{counts} questions failed, and the same call asks them again. The first:\n{self._failures[0]}")
        elif self._is_shown:
            print(file=sys.stderr)
