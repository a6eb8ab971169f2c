import random
import uuid
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wiki.credits import ads, ledger
from wiki.credits.models import Ad
from wiki.home.departures import delete_account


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


@pytest.mark.parametrize(
    ("event", "status"), [("suspend", "Suspended"), ("demote", "Suspended"), ("delete", "Finished")]
)
def test_an_ad_stops_with_its_advertiser(cast, as_, wallet, event, status):
    ad, admin = place(cast.member, "Tea", ["tea"], 1000, days=7), as_(cast.admin)
    if event == "suspend":
        admin.post(f"/admin/people/{cast.member.pk}/change/", {"action": "suspend"})
    elif event == "demote":
        admin.post("/admin/credits/", {"person": "member"})
    else:
        delete_account(cast.member, erase_posts=False)
    assert ads.draw("tea") is None and sum(ads.minimum_bids(["tea"], 7).values()) == 7
    page = admin.get("/admin/credits/").text
    assert ad.name in page and status in page and "Running" not in page
    assert ledger.balance(wallet).total == (0 if event == "delete" else 858)  # Six days of seven come back.


def test_a_form_that_back_brought_back_places_a_second_ad_and_a_double_click_does_not(cast, as_, wallet):
    key, member = uuid.uuid4(), as_(cast.member)
    for keywords in ("tea", "coffee", "coffee"):
        submit(member, keywords, key)
    assert Ad.objects.count() == 2 and ledger.balance(wallet).total == 800
    assert "already placed" in member.get("/credits/ads/").text


def submit(client, keywords, key=None):
    words = {"name": "Ad", "text": "Fresh", "url": "http://localhost/", "days": 7, "budget": 100}
    return client.post("/credits/ads/", words | {"key": key or uuid.uuid4(), "keywords": keywords})


@pytest.mark.parametrize(
    ("typed", "kept", "matching", "others"),
    [
        ("吉他，钢琴", ["吉他", "钢琴"], ["吉他", "钢琴课程"], ["其他"]),
        ("ギター、ピアノ", ["ギター", "ピアノ"], ["ピアノ", "ギター教室"], ["バター"]),
        ("guitar; Violin,violin", ["guitar", "violin"], ["VIOLIN lessons?"], ["viola"]),
        ("C++, C#, .NET", ["C++", "C#", ".NET"], ["learn c++", "c#", ".net jobs"], ["vitamin c", "net income"]),
        ("기타, Node.js", ["기타", "Node.js"], ["기타 레슨", "node.js jobs"], ["전기 타자", "node"]),
        ("琴" * 60, ["琴" * 60], ["琴" * 60], ["琴"]),
    ],
    ids=range(6),
)
def test_keywords_are_kept_as_typed_and_match_as_words(cast, as_, wallet, typed, kept, matching, others):
    submit(as_(cast.member), typed)
    assert Ad.objects.get().keywords == kept
    assert [query for query in matching + others if ads.draw(query)] == matching


@pytest.mark.parametrize("typed", ["tea, 🎸", "tea, ???", "$5 pizza"])
def test_a_keyword_that_cannot_be_matched_is_refused_before_payment(cast, as_, wallet, typed):
    assert "cannot be a keyword" in submit(as_(cast.member), typed).text and ledger.balance(wallet).total == 1000
