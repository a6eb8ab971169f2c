"""Patel's tables 1 and 3 on the sample site: python benchmarks/recommend_sample.py

An illustration and no more, since the sample was written for Waypost. A pick is relevant if it has the member's topic
or genre; a group, if three or more of its ten threads have that topic.
"""

import os
import tempfile
from collections import Counter, defaultdict

import django


def main() -> None:
    from django.conf import settings
    from django.core.management import call_command

    from wiki.models import Group, Membership, Resource
    from wiki.site.sample import catalogue, loader, table

    call_command("migrate", verbosity=0)
    loader.load("http://127.0.0.1:9")
    labels, topics = {row["title"]: row["topic"] for row in table("threads")}, defaultdict(Counter)
    for row in table("threads"):
        topics[row["group"]][row["topic"]] += 1
    for group in Group.objects.all():
        labels[group.name] = " ".join(topic for topic, count in topics[group.name].items() if count >= 3)
    for work in catalogue.WORKS:
        for resource in Resource.objects.filter(name__contains=work["title"]):
            resource.description, labels[str(resource)] = "\n".join(work.values()), work["genres"]
            resource.save()
    for name in loader.TASTES:  # As in the paper, everyone is a member of the same one group.
        Membership.objects.filter(user__username=name).exclude(group__name="Commons").delete()
    call_command("recommend")  # So that the imports are not timed.
    for method in ("blend", "hash2vec", "tfidf"):
        settings.RECOMMENDER_METHOD = method
        print(method)
        call_command("recommend", "--rebuild")
        _report(labels)


def _report(labels: dict[str, str]) -> None:
    from django.contrib.auth.models import User

    from recommender.picks import picks_for
    from wiki.site.sample import loader

    for kind in ("resource", "thread", "group"):
        hits = [
            (genre if kind == "resource" else topic) in labels.get(str(pick.item), "")
            for name, (topic, genre) in loader.TASTES.items()
            for pick in picks_for(User.objects.get(username=name), kind)
        ]
        print(f"{kind}s: {sum(hits)} of {len(hits)} relevant")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            WAYPOST_DATA=folder, DJANGO_SETTINGS_MODULE="wiki.site.settings", DATABASE_URL="", BROKER_URL=""
        )
        django.setup()
        main()
