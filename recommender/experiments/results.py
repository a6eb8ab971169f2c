from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from recommender.experiments.models import Experiment
from recommender.experiments.statistics import Arm
from recommender.models import VISIT, Impression, Showing


def arms(experiment: Experiment) -> list[Arm]:
    """A showing was clicked if its member opened the item during that visit."""
    members: dict[str, list[tuple[int, int]]] = {method: [] for method in experiment.methods}
    if experiment.started and experiment.due:
        end = min(experiment.ended or timezone.now(), experiment.due)
        same = {field: OuterRef(field) for field in ("user", "item_type", "item_id")}
        opened = Impression.objects.interest().filter(
            **same, date__gte=OuterRef("date"), date__lte=OuterRef("date") + VISIT
        )
        shown = Showing.objects.filter(date__range=(experiment.started, end)).values_list("user", "method")
        for user, method, showings, clicks in shown.annotate(n=Count("pk"), hits=Count("pk", filter=Exists(opened))):
            if method == experiment.method_for(str(user)):
                members[method].append((showings, clicks))
    return [Arm.of(method, counts) for method, counts in members.items()]
