from recommender.contrib.wiki.discover.models import PopularThread, RisingThread, SimilarGroup
from recommender.experiments.models import Experiment
from tests.access.routes import ADMINS, EVERYONE, MEMBERS, OWNER, Route


def furnish(world):
    """As if the group had been public when the jobs last ran."""
    PopularThread.objects.create(thread=world.thread, group=world.group, deviations=3)
    RisingThread.objects.create(thread=world.thread, chance=1, people=9)
    SimilarGroup.objects.create(group=world.group, other=world.group, score=1)
    world.experiment = Experiment.objects.create(methods=["blend", "popular"], days=7)


ROUTES = [
    Route("recommender_wiki:discover", EVERYONE),
    Route("recommender_wiki:outlook", MEMBERS, "group.slug", method="post"),
    Route("recommender_wiki:insights", OWNER, "group.slug"),
    Route("recommender_wiki:record", ADMINS),
    Route("recommender_wiki:experiments", ADMINS),
    Route("recommender_wiki:experiment", ADMINS, "experiment.pk"),
    Route("recommender_wiki:experiment_stop", ADMINS, method="post"),
]
