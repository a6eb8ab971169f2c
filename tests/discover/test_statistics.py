"""Simulated members, who differ widely in how often they come and how readily they click."""

import numpy as np

from recommender.experiments.models import Experiment
from recommender.experiments.statistics import Arm, winner


def simulate(seed, lift=1.0, members=300):
    rng = np.random.default_rng(seed)
    showings = 3 * np.ceil(rng.lognormal(1, 1.2, (2, members // 2))).astype(int)
    clicks = rng.binomial(showings, np.minimum(rng.beta(1, 8, showings.shape) * [[lift], [1]], 1))
    return [Arm.of(method, np.stack([showings[n], clicks[n]], axis=1).tolist()) for n, method in enumerate("ab")]


def test_equal_methods_are_called_different_in_about_one_run_in_twenty():
    runs = [simulate(seed) for seed in range(1000)]
    assert 35 <= sum(winner(arms, final=True) is not None for arms in runs) <= 65
    assert sum(winner(arms, final=False) is not None for arms in runs) <= 4
    assert 930 <= sum(arms[0].interval[0] < 1 / 9 < arms[0].interval[1] for arms in runs) <= 970


def test_a_better_method_is_found():
    winners = [winner(simulate(seed, lift=1.6), final=True) for seed in range(100)]
    assert {arm.method for arm in winners if arm} == {"a"} and sum(map(bool, winners)) >= 85


def test_one_eager_member_or_a_handful_decide_nothing():
    usual = [(3, 0), (3, 1)] * 20
    assert winner([Arm.of("a", [*usual, (3000, 3000)]), Arm.of("b", usual)], final=True) is None
    assert winner([Arm.of("a", [(3, 3)] * 5), Arm.of("b", [(3, 0)] * 5)], final=True) is None


def test_members_are_dealt_evenly_and_afresh_for_each_experiment():
    first, second = (Experiment(methods=["blend", "popular"], salt=salt) for salt in "xy")
    dealt = [(first.method_for(str(user)), second.method_for(str(user))) for user in range(2000)]
    assert all(430 < dealt.count(pair) < 570 for pair in set(dealt))
