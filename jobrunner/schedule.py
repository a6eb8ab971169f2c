from datetime import datetime

from celery.schedules import schedstate, schedule


class Every(schedule):
    """An interval for Celery beat. Celery's own waits for a clock that was set back to catch up."""

    def is_due(self, last_run_at: datetime) -> schedstate:
        if self.maybe_make_aware(last_run_at) > self.now():
            return schedstate(is_due=True, next=self.seconds)
        return super().is_due(last_run_at)
