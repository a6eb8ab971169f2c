import csv
import io

import pytest
from django.core.management import call_command

ORDINARY = ["7", "-7", "+1.5", "-1e-05", "heat", "film-noir", "ada@example.org", "a=b", "a;b", "映画"]
PRINTED = {key: key for key in ORDINARY} | {
    "=1+1": "'=1+1",
    "-1+A1": "'-1+A1",
    "+SUM(A1)": "'+SUM(A1)",
    "@SUM(A1)": "'@SUM(A1)",
    "a;=1+1": "a;'=1+1",
}


@pytest.fixture
def folder(tmp_path):
    """Each id names a member and an item, and those items are the ones that a forecast tests."""
    items = [*(f"old{n}" for n in range(53)), *PRINTED, *(f"new{n}" for n in range(8))]
    made = [(key, "A title", "A text", "g", 10**9 + n * 3600, "author") for n, key in enumerate(items)]
    seen = [(user, items[n + step], 10**9 + 3600 * 80, "view") for n, user in enumerate(PRINTED) for step in (0, 1)]
    for name, rows in {
        "items": [("item_id", "title", "text", "group", "created", "author_id"), *made],
        "events": [("user_id", "item_id", "timestamp", "kind"), *seen],
    }.items():
        with (tmp_path / f"{name}.csv").open("w") as file:
            csv.writer(file).writerows(rows)
    return tmp_path


def printed(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()))
    return list(csv.DictReader(output.getvalue().splitlines()))


def test_a_forecast_prints_no_id_as_a_formula(folder):
    assert [row["item_id"] for row in printed("forecast_csv", folder)] == list(PRINTED.values())


def test_recommendations_print_no_id_as_a_formula(folder):
    rows = printed("recommend_csv", folder, "--as=threads", "--top=100", "--method=popular")
    assert {row["user_id"] for row in rows} == set(PRINTED.values())
    assert {row["item_id"] for row in rows} >= set(PRINTED.values())
