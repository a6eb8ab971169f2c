import csv
import io

import numpy as np
import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from benchmarks import synthetic
from jobrunner.models import Run
from recommender import conf, growth, history, job, mapped, store
from recommender.live import sweep
from recommender.models import Build, ListKey, PickList
from recommender.picks import picks_for
from wiki.models import Thread


@pytest.fixture
def folder(tmp_path):
    synthetic.write(tmp_path / "site", synthetic.Size(items=300, members=60, events=2500, groups=20, words=30))
    return tmp_path / "site"


def from_files(folder, *options):
    output = io.StringIO()
    call_command("recommend_csv", folder, "--as=threads", *options, stdout=output)
    return list(csv.DictReader(output.getvalue().splitlines()))


def stored():
    return dict(PickList.objects.values_list("key", "entries"))


def test_the_command_and_the_job_agree(db, folder):
    call_command("import_csv", folder, "--as=threads")
    call_command("recommend")
    with (folder / "items.csv").open() as file:
        titles = {row["item_id"]: row["title"] for row in csv.DictReader(file)}
    rows = from_files(folder)
    assert len(rows) == 180
    for user in User.objects.all():
        expected = [titles[row["item_id"]] for row in rows if f"user{row['user_id']}" == user.username]
        assert [
            Thread.objects.get(pk=entry[0]).title for entry in stored()[str(ListKey("thread", str(user.pk)))][:3]
        ] == expected


@pytest.mark.parametrize("options", ["--method=hash2vec", "--method=tfidf", "--method=popular", "--kind=group"])
def test_the_command_needs_no_database_and_gives_the_same_again(folder, options):
    (folder / "users.txt").write_text("User ID\r\n3\r\n\r\nstranger\r\n")
    rows = from_files(folder, options, f"--users={folder}/users.txt", "--top=1")
    assert [row["user_id"] for row in rows] == ["3", "stranger"]
    assert rows == from_files(folder, options, f"--users={folder}/users.txt", "--top=1")


def test_a_rebuild_that_stops_changes_no_list(demo, monkeypatch):
    before, real = stored(), job.rank
    history.log_view(demo, picks_for(demo, "thread")[0].item)
    monkeypatch.setattr(job, "LISTS_PER_SHARD", 50)
    monkeypatch.setattr(job, "rank", lambda shard: real(shard) if len(shard[1]) == 50 else 1 / 0)
    with pytest.raises(CommandError):
        call_command("recommend")
    assert stored() == before
    sweep()
    assert stored() != before


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:-9])])
def test_a_damaged_model_heals_by_a_rebuild(demo, damage):
    damage(next(conf.model_folder().iterdir()))
    history.log_view(demo, Thread.objects.last())
    sweep()
    assert Run.objects.filter(job="recommend", state="queued").exists() and len(picks_for(demo, "thread")) == 3
    call_command("recommend")
    assert store.load(Build.objects.get()).sites["thread"]


def test_mapped_arrays_come_back_whole_and_changes_stay_out_of_the_file(tmp_path):
    arrays = [np.arange(3, dtype=np.int8), np.zeros((4, 0)), np.arange(6.0).reshape(2, 3).T, np.arange(9)[::2]]
    with (tmp_path / "arrays").open("wb") as file:
        mapped.dump(arrays, file)
    for _ in range(2):
        with (tmp_path / "arrays").open("rb") as file:
            loaded = mapped.load(file)
        assert all(map(np.array_equal, loaded, arrays)) and all(array.flags.aligned for array in loaded)
        loaded[0] += 1


def test_a_large_site_only_catches_up_until_rows_arrive_in_bulk(demo, monkeypatch):
    monkeypatch.setattr(growth, "SMALL_SITE", 10)
    build, before = Build.objects.get(), stored()
    history.log_view(demo, picks_for(demo, "thread")[0].item)
    call_command("recommend")
    assert Build.objects.get() == build
    assert {key.split("\t")[1] for key, entries in stored().items() if entries != before[key]} == {str(demo.pk)}
    Thread.objects.bulk_create([Thread(group=Thread.objects.first().group, title="In bulk")])
    call_command("recommend")
    assert Build.objects.get() != build


def test_any_worker_that_opens_the_file_makes_the_same_lists(db, folder):
    call_command("import_csv", folder, "--as=threads")
    call_command("recommend")
    lists, snapshot = stored(), store.load(Build.objects.get())
    for share in (list(lists)[::2], list(lists)[1::2]):
        assert all(lists[key] == list(map(list, entries)) for key, entries, _ in snapshot.lists(share))
