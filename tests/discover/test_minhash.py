import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobrunner.models import Run
from jobrunner.runs import Progress
from recommender import clustering
from recommender.engine import minhash
from recommender.engine.arrays import Matrix
from recommender.engine.records import Access, Document, Event, Request
from recommender.engine.site import Site

USERS = minhash.fingerprints(map(str, range(100)))


def streams(*subscribers):
    return Matrix(np.array([np.isin(np.arange(100), list(users)) for users in subscribers], np.float32))


def random_streams(seed):
    return Matrix((np.random.default_rng(seed).random((60, 100)) < np.linspace(0, 0.6, 60)[:, None]).astype("f"))


@pytest.mark.parametrize("p", [1, 2, 3])
@pytest.mark.parametrize("shared", [0, 20, 50, 80, 100])
def test_the_collision_rate_is_the_jaccard_coefficient_to_the_power_p(p, shared):
    pair = streams(range((100 + shared) // 2), range((100 - shared) // 2, 100))
    first, second = minhash.map_streams(pair, USERS, minhash.Hashing(p, q=2000))
    expected = (shared / 100) ** p
    assert (first == second).mean() == pytest.approx(expected, abs=3.5 * (expected * (1 - expected) / 2000) ** 0.5)


@pytest.mark.parametrize("shards", [1, 2, 7, 70])
def test_any_number_of_shards_gives_the_same_clusters(db, shards):
    subscribers, progress = random_streams(1), Progress(Run.objects.create(job="similar_groups").pk)
    whole = minhash.clustered(subscribers, USERS).toarray()
    assert len(whole) > 50
    assert np.array_equal(clustering.cluster(progress, subscribers, USERS, shards).toarray(), whole)


def test_a_members_score_is_the_share_of_the_cluster_that_they_subscribe_to():
    clusters = Matrix(np.array([[5, 5, 5, 5, 0], [0, 0, 0, 5, 5]], "f"))
    subscriptions = Matrix(np.array([[1, 1, 0, 1, 0]], "f"))
    assert minhash.membership_table(subscriptions, clusters).toarray().tolist() == [[0.75, 0.5]]
    assert minhash.stream_scores(subscriptions, clusters).toarray().tolist() == [[0.75, 0.75, 0.75, 1.25, 0.5]]


@given(st.integers(0, 1000), st.sets(st.integers(0, 59), min_size=1, max_size=8))
def test_summing_similar_streams_gives_the_membership_tables_scores(seed, joined):
    clusters, theirs = minhash.clustered(random_streams(seed), USERS), np.isin(np.arange(60), list(joined))
    scores = minhash.stream_scores(Matrix(theirs[None].astype("f")), clusters).toarray()[0]
    assert np.allclose((theirs @ minhash.similar(clusters, 60).toarray())[~theirs], scores[~theirs])


def test_as_a_method_it_offers_what_the_same_people_viewed_before_what_most_did():
    events = [Event(f"few{n}", item, None, "view") for n in range(5) for item in "ab"]
    events += [Event(f"many{n}", "c", None, "view") for n in range(20)] + [Event("new", "a", None, "view")]
    site, access = Site([Document(key, key) for key in "abc"], "library", "minhash"), Access(public=[""])
    site.record(events)
    site.fit(access)
    first, second = site.recommend([Request("new")], access, 2)[Request("new")]
    assert (first[:3], second.item) == (("b", "together", "a"), "c")


def test_pruning_grows_with_the_site():
    assert [minhash.fewest_subscribers(users) for users in (0, 6, 1892, 10**7)] == [2, 2, 10, 100]
    clusters = minhash.clustered(streams([1], [1], [2, 3], [2, 3]), USERS)
    assert set(clusters.indices) == {2, 3}
