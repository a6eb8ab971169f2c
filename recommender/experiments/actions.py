"""Starting and stopping only ask for a rebuild: it is the rebuild that hands out the methods."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from jobrunner.tasks import run_soon
from recommender.experiments.models import Experiment


def start(methods: list[str], days: int) -> Experiment:
    try:
        with transaction.atomic():
            experiment = Experiment.objects.create(methods=methods, days=days)
    except IntegrityError:
        raise ValidationError(_("Another experiment is under way.")) from None
    run_soon("recommend")
    return experiment


def stop() -> None:
    if Experiment.objects.unfinished().update(ended=timezone.now()):
        run_soon("recommend")


def current() -> Experiment | None:
    """The experiment that lists should follow. One that has run its course is ended."""
    experiment = Experiment.objects.unfinished().first()
    if experiment and experiment.ran_its_course:
        Experiment.objects.filter(pk=experiment.pk).update(ended=experiment.due)
        return None
    return experiment
