from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Run(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    job = models.CharField(max_length=50)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    queued = models.DateTimeField(default=timezone.now)
    sent = models.DateTimeField(null=True)  # When a worker was last told of it.
    started = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)
    lease_until = models.DateTimeField(null=True)
    stage = models.CharField(max_length=200, blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    counts = models.JSONField(default=dict)
    errors = models.JSONField(default=list)

    class Meta:
        indexes = [models.Index(fields=["job", "-id"])]
        constraints = [
            models.UniqueConstraint(
                fields=["job", "state"],
                condition=models.Q(state__in=["queued", "running"]),
                name="jobrunner_one_queued_one_running",
            )
        ]

    def __str__(self) -> str:
        counts = ", ".join(f"{count} {name}" for name, count in self.counts.items())
        return f"{self.job}: {counts or 'nothing to do'} ({self.seconds:.2f} s)"

    @property
    def seconds(self) -> float:
        duration = (self.finished or timezone.now()) - self.started if self.started else timedelta()
        return duration.total_seconds()


class Shard(models.Model):
    """A part of a run that any worker may do; see `jobrunner.shards`."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="shards")
    function = models.CharField(max_length=200)
    lease_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    done = models.BooleanField(default=False)
    argument = models.JSONField()
    result = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Shard {self.pk} of {self.function}"


class Heartbeat(models.Model):
    """When a worker last got beat's tick."""

    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.at)
