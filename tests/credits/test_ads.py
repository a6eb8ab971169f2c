import random
import uuid
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from wiki.credits import ads, ledger


def place(user, name, keywords, budget, days=1):
    words = {"name": name, "text": "Fresh", "url": "http://localhost/"}
    return ads.place(user, key=uuid.uuid4(), keywords=keywords, days=days, budget=budget, **words)


def test_the_minimum_bid_is_half_of_what_is_bid_rounded_up(cast, wallet):
    assert sum(ads.minimum_bids(["tea", "pot"], 7).values()) == 14
    place(cast.member, "Tea", ["tea"], 101)
    assert sum(ads.minimum_bids(["tea", "pot"], 7).values()) == 51 + 13


@given(st.lists(st.integers(1, 500), min_size=1), st.integers(0, 10**6))
def test_a_budget_is_spread_to_the_cent_and_meets_each_minimum(minimums, extra):
    shares = ads.spread(sum(minimums) + extra, minimums)
    assert sum(shares) == sum(minimums) + extra
    assert all(share >= least for share, least in zip(shares, minimums, strict=True))


def test_the_whole_query_wins_and_then_the_lottery_follows_the_bids(cast, wallet):
    for name, keyword, budget in [("Small", "tea", 100), ("Big", "tea", 300), ("Exact", "green tea", 1)]:
        place(cast.member, name, [keyword], budget)
    assert ads.draw("Green  TEA").name == "Exact" and ads.draw("coffee") is None
    random.seed(1)
    assert 0.68 < Counter(ads.draw("black tea").name for _ in range(300))["Big"] / 300 < 0.82


def test_suspending_refunds_the_unused_days_once(cast, wallet):
    ad = place(cast.member, "Tea", ["tea"], 700, days=7)
    ads.pause(cast.member, ad, on=True)
    assert ads.draw("tea") is None
    for _ in range(2):
        ads.suspend(cast.admin, ad)
    assert ledger.balance(wallet).total == 900
