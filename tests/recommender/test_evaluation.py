import pytest

from benchmarks.evaluation.__main__ import measured
from benchmarks.evaluation.tasks import TASKS
from recommender.activity_files import Activity, Item
from recommender.engine.records import Event

SUBJECTS = ["violin sonata", "granite quarry", "harbour ferry", "orchard cider", "comet orbit"]


@pytest.mark.parametrize("task", ["replay", "holdout", "last", "groups"])
def test_a_task_hides_what_it_asks_for(task):
    items = [Item(str(n), SUBJECTS[n % 5], "", SUBJECTS[n % 5], 0, "") for n in range(40)]
    events = [
        Event(str(user), str((user + 5 * n + n // 5) % 40), 100 * n + user, "view")
        for n in range(8)
        for user in range(20)
    ]
    splits = [split for split in TASKS[task](Activity(items, events), 7) if split.wanted]
    assert splits
    for split in splits:
        seen = {
            (event.user, items[int(event.item)].group if task == "groups" else event.item)
            for event in split.past.events
        }
        assert not seen & {(user, item) for user, wanted in split.wanted.items() for item in wanted}
    assert measured(splits, "blend")[:, 2].mean() > 0
