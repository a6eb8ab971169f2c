import csv
import io
import random

import pytest
from django.core.management import CommandError, call_command

from recommender.contrib.wiki.discover.models import DraftForecast
from recommender.engine.popularity.advice import advise, proven_draft_model
from recommender.engine.popularity.history import History
from recommender.engine.records import Document, Event

HOUR = 3600


def forum(seed=0, threads=400, draw=12):
    """Threads about dragons draw `draw` more people, over a day."""
    chance, documents, events = random.Random(seed), [], []
    for n in range(threads):
        subject = "dragons" if chance.random() < 0.07 else chance.choice(["soup", "bikes", "tax", "rain", "chess"])
        at, author = 1_700_000_000 + n * 5 * HOUR, f"u{chance.randrange(50)}"
        documents.append(Document(f"t{n}", f"About {subject}", "Some words", f"g{n % 2}", at, author))
        events.append(Event(author, f"t{n}", at, "post"))
        for user in chance.sample(range(50), chance.randrange(4) + draw * (subject == "dragons")):
            events.append(Event(f"u{user}", f"t{n}", at + chance.randrange(24 * HOUR), "comment"))
    return documents, events


def forecasts(folder, documents, events):
    with (folder / "items.csv").open("w") as file:
        rows = (document[:6] for document in documents)
        csv.writer(file).writerows([("item_id", "title", "text", "group", "created", "author_id"), *rows])
    with (folder / "events.csv").open("w") as file:
        csv.writer(file).writerows([("user_id", "item_id", "timestamp", "kind"), *events])
    call_command("forecast_csv", folder, stdout=(output := io.StringIO()))
    header, *rows = csv.reader(output.getvalue().splitlines())
    assert header == ["item_id", "naive_bayes", "before_posting", "after_6_hours"]
    return {key: list(map(float, scores)) for key, *scores in rows}


def test_each_forecast_ranks_the_popular_test_threads_first(tmp_path):
    documents, events = forum()
    scores = forecasts(tmp_path, documents, events)
    assert list(scores) == [f"t{n}" for n in range(280, 360)]
    dragons = {thread.key for thread in documents if "dragons" in thread.title} & scores.keys()
    for column in range(3):
        assert set(sorted(scores, key=lambda key: -scores[key][column])[: len(dragons)]) == dragons != set()


@pytest.mark.parametrize("number", [280, 320])
def test_a_forecast_uses_nothing_from_after_its_moment(tmp_path, number):
    documents, events = forum()
    thread = documents[number]
    whole = forecasts(tmp_path, documents, events)[thread.key]
    rewritten = [d._replace(title="Other soup", author="u1") if d.created > thread.created else d for d in documents]
    before = forecasts(tmp_path, rewritten, [event for event in events if event.at < thread.created])[thread.key]
    after = forecasts(tmp_path, documents, [e for e in events if e.at <= thread.created + 6 * HOUR])[thread.key]
    assert [*before[:2], after[2]] == pytest.approx(whole, rel=1e-4)


def test_accents_count_the_same_however_they_are_stored(tmp_path):
    documents, events = forum(threads=40)
    composed, decomposed = (
        forecasts(tmp_path, [d._replace(title=d.title.replace("o", accented)) for d in documents], events)
        for accented in ("\u00f6", "o\u0308")
    )
    assert composed == decomposed


def test_files_without_times_are_refused_with_the_cause(tmp_path):
    documents, events = forum(threads=20)
    with pytest.raises(CommandError, match="`created`"):
        forecasts(tmp_path, [document._replace(created=None) for document in documents], events)
    with pytest.raises(CommandError, match="share one time"):
        forecasts(tmp_path, [document._replace(created=1_700_000_000) for document in documents], events)
    with pytest.raises(CommandError, match="`timestamp`"):
        forecasts(tmp_path, documents, [event._replace(at=None) for event in events])


def test_advice_names_what_draws_people():
    tips = dict(advise(History(*forum(threads=1000))))
    assert [[tip.word for tip in tips[group]] for group in ("g0", "g1")] == [["dragons"]] * 2
    assert tips["g0"][0].gain > 3


def test_groups_where_nothing_matters_seldom_get_advice():
    assert sum(len(dict(advise(History(*forum(seed, draw=0))))) for seed in range(40)) <= 0.075 * 80


def test_an_author_is_told_the_outlook_only_where_history_supports_one(cast, as_):
    assert proven_draft_model(History(*forum(draw=0))) is None
    client, url = as_(cast.member), "/g/film-club/outlook/"
    assert "data-outlook" not in client.get("/g/film-club/threads/new/").text
    DraftForecast.objects.create(model=proven_draft_model(History(*forum(threads=800)))._asdict())
    assert url in client.get("/g/film-club/threads/new/").text
    dragons, soup = (client.post(url, {"title": f"About {x}", "text": "Some words"}).text for x in ("dragons", "soup"))
    assert "more often" in dragons and "more often" not in soup
