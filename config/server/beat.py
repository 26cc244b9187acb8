from typing import Any

from celery import beat


class Scheduler(beat.Scheduler):
    """Runs every entry at start-up, and so needs no file of last runs for a crash to corrupt."""

    def setup_schedule(self) -> None:
        super().setup_schedule()
        self._make_all_due()

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery would wake 10 ms before each entry is due, and spin until it is."""
        return n

    def tick(self, *args: Any, **kwargs: Any) -> float:
        # After the system clock is set back, Celery would wait for it to catch up.
        now = self.app.now()
        if any(entry.last_run_at > now for entry in self.schedule.values()):
            self._make_all_due()
            self.populate_heap()
        return float(super().tick(*args, **kwargs))

    def _make_all_due(self) -> None:
        for entry in self.schedule.values():
            entry.last_run_at = self.app.now() - entry.schedule.run_every
