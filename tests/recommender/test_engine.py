import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.engine import arrays, blend
from recommender.engine.lookup import Lookup
from recommender.engine.methods import METHODS
from recommender.engine.records import Access, Document, Event, Request
from recommender.engine.site import Site
from recommender.engine.terms import analyser

OPEN = Access(public=[""])
NOW = 1_700_000_000


def picks(documents, events, user="me", pace="library", count=3, access=OPEN, **options):
    site = Site(documents, pace, **options)
    site.record(events)
    site.fit(access)
    return [pick.item for pick in site.recommend([Request(user)], access, count)[Request(user)]]


def views(user, items, at=None):
    return [Event(user, str(item), at, "view") for item in items]


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("en-us", "The Running dogs", ["run", "dog"]),
        ("de", "Die Häuser", ["haus"]),
        ("ja", "東京タワーＡＢＣ", ["東京", "京タ", "タワ", "ワー", "abc"]),
        ("th", "ภาษา", ["ภา", "าษ", "ษา"]),
        ("xx", "हिन्दी", ["हिन्दी"]),
    ],
)
def test_terms(language, text, terms):
    assert analyser(language, stem=True)(text) == terms


def test_chinese_text_finds_its_like():
    titles = ["北京烤鸭的做法", "足球比赛结果", "股票市场行情", "正宗烤鸭做法大全", "今天天气预报"]
    assert picks([Document(str(n), title) for n, title in enumerate(titles)], views("me", [0]), language="zh")[0] == "3"


def test_items_with_no_text_are_recommended_by_their_views():
    events = [event for n in range(12) for event in views(f"u{n}", range(n % 3 * 3, n % 3 * 3 + 3))]
    assert set(picks([Document(str(n), "") for n in range(9)], events + views("me", [3]), count=2)) == {"4", "5"}


@pytest.mark.parametrize("bot", ["bot", ""])
def test_hammering_an_item_does_not_make_it_trend(bot):
    documents = [Document(key, key, created=NOW - 9000) for key in ("hammered", "liked")]
    events = [Event(bot, "hammered", NOW - n, "view") for n in range(500)]
    events += [Event(user, "liked", NOW - 60, "view") for user in "abc"]
    assert picks(documents, events, pace="forum")[0] == "liked"


def test_commenting_counts_for_more_than_viewing():
    documents = [Document(str(n), str(n), text) for n, text in enumerate(["violin", "granite"] * 2)]
    for commented in (0, 1):
        events = [*views("me", [0, 1]), Event("me", str(commented), None, "comment")]
        assert picks(documents, events)[0] == str(commented + 2)


def test_a_copy_under_another_title_is_not_offered_beside_the_original():
    text = " ".join(f"word{n}" for n in range(60))
    documents = [Document("seen", "Seen", text[:200]), Document("a", "A", text), Document("b", "B", text)]
    documents += [Document(f"other{n}", f"Other{n}", f"thing{n}") for n in range(5)]
    assert len({"a", "b"} & set(picks(documents, views("me", ["seen"])))) == 1


def test_the_stop_list_keeps_subjects():
    assert len(analyser("en", stem=False)("computer system test, web page HTML research")) == 7


@pytest.mark.parametrize(("share", "reason"), [(0.02, ""), (0.5, "similar"), (0.95, "episode")])
def test_a_dropped_episode_is_no_taste_and_only_a_finished_one_leads_on(share, reason):
    documents = [Document(str(n), f"Lost S01E0{n}.mp4", "An island of castaways", folder="TV") for n in (1, 2)]
    documents += [Document(word, f"{word}.mp4", word, folder="TV") for word in ("granite", "violin", "cider")]
    site = Site(documents, "library")
    site.record(views("me", [1], NOW))
    site.fit(OPEN)
    ((_, offered),) = site.answers([Request("me")], OPEN, 4, progress={"": {"me": {"1": share}}})
    assert [pick.reason for pick in offered if pick.item == "2" and pick.because] == [reason] * bool(reason)


def test_a_tie_leads_to_an_item_that_shares_no_word():
    words = ["granite", "violin", "cider", "comet", "ferry"]
    documents = [Document(word, word, ties=["link"] * (word in ("granite", "comet"))) for word in words]
    assert picks(documents, views("me", ["granite"], NOW))[0] == "comet"


def test_a_few_cases_move_the_balance_towards_what_members_want():
    values = np.random.default_rng(0).standard_normal((40, 20, 2), np.float32)
    wanted = np.eye(20, dtype=np.float32)[values[:, :, 1].argmax(axis=1)]
    cases = blend.Cases(values.reshape(-1, 2), wanted.ravel(), np.full(40, 20), np.arange(40))
    subject, freshness = blend.balanced(cases, np.array([1.0, 0.3]), family=np.arange(2))
    assert freshness > subject > 0


def test_the_papers_method_keeps_to_joined_groups_and_tfidf_fits_no_vectors():
    documents = [Document(scope, "Chess", "pawn rook bishop knight queen", scope) for scope in ("seen", "mine", "open")]
    access = Access(["seen", "mine", "open"], members=[("me", "mine")])
    assert picks(documents, views("me", ["seen"]), pace="forum", access=access, method="hash2vec") == ["mine"]
    assert Site(documents, "forum", "tfidf").catalogue.content.space.vectors.size == 0


def test_worse_weights_never_replace_better_ones():
    rng, truth = np.random.default_rng(0), np.array([2.0, -1.0])
    values = rng.standard_normal((300, 20, 2), np.float32)
    wanted = np.eye(20, dtype=np.float32)[(values @ truth + rng.gumbel(size=(300, 20))).argmax(axis=1)]
    cases = blend.Cases(values.reshape(-1, 2), wanted.ravel(), np.full(300, 20), np.arange(300))
    learned = blend.learn(cases, prior=np.zeros(2), incumbent=np.zeros(2))
    assert learned[0] > 1 and learned[1] < -0.5
    assert blend.learn(cases, prior=-truth, incumbent=truth) is truth


@given(st.lists(st.lists(st.integers(0, 5), min_size=6, max_size=6), min_size=1), st.integers(1, 6))
def test_top_per_row_keeps_each_rows_largest(rows, count):
    kept = arrays.top_per_row(arrays.Matrix(np.array(rows, np.float32)), count).toarray()
    assert np.array_equal(np.sort(kept)[:, -count:], np.sort(rows)[:, -count:])
    assert np.all((kept == 0) | (kept == rows)) and np.count_nonzero(kept, axis=1).max() <= count


@given(st.lists(st.lists(st.tuples(st.integers(0, 2), st.booleans()), min_size=5, max_size=5), min_size=1))
def test_a_lookup_answers_as_the_dense_matrix_would(rows):
    values, asked = np.moveaxis(np.array(rows, np.float32), -1, 0)
    cells = arrays.Matrix(values)
    assert np.array_equal(Lookup(cells, cells.data).at(arrays.Matrix(asked)), values[asked > 0])


def test_every_copy_of_blas_keeps_to_one_thread_whatever_is_imported_first():
    script = """
from recommender.engine.threads import in_threads, one_blas_thread
import recommender.engine.site, threadpoolctl
with one_blas_thread:
    (found,) = in_threads(lambda _: threadpoolctl.threadpool_info(), [0])
print({blas["num_threads"] for blas in found})
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "{1}"


times = st.none() | st.integers(-(10**9), NOW)
people = st.sampled_from(["me", "a", "b", ""])


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.text(max_size=30), st.sampled_from(["open", "mine", "private", "banned"]), times, people),
        min_size=1,
    ),
    st.lists(st.builds(Event, people, st.integers(0, 9).map(str), times, st.sampled_from(["view", "post"]))),
    st.sampled_from(["forum", "library"]),
    st.sampled_from(list(METHODS)),
)
def test_any_small_site_offers_exactly_what_is_readable_and_unseen(items, events, pace, method):
    documents = [Document(str(n), text, text, *facts) for n, (text, *facts) in enumerate(items)]
    access = Access(["open", "banned"], members=[("me", "mine"), ("a", "private")], barred=[("me", "banned")])
    seen = {event.item for event in events if event.user == "me"}
    expected = {document.key for document in documents if document.scope in ("open", "mine")} - seen
    assert sorted(picks(documents, events, pace=pace, count=50, access=access, method=method)) == sorted(expected)
