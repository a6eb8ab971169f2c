"""Tests the recommender on the site's own history, for the admin's report."""

from jobrunner.runs import Progress
from recommender import sources, store
from recommender.contrib.wiki.insights.models import Appraisal
from recommender.engine.backtest import backtest
from recommender.models import Build
from recommender.registry import kinds


def run(progress: Progress) -> None:
    if not (build := Build.objects.current()):
        return
    progress.begin("Replaying history")
    try:
        snapshot = store.load(build)
    except store.UnusableModelError:
        return  # The recommendation job replaces it.
    for name, site in snapshot.sites.items():
        if not kinds[name].is_scope:
            Appraisal(kind=name, **backtest(site, sources.access(kinds[name]))._asdict()).save()
