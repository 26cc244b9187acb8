from celery import beat


class Scheduler(beat.Scheduler):
    """Like the embedded ticker, runs each entry at the start, and so needs no file to corrupt."""

    def setup_schedule(self) -> None:
        super().setup_schedule()
        for entry in self.schedule.values():
            entry.last_run_at -= entry.schedule.run_every
