import csv
import gzip
from unittest import mock

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from recommender.activity_files import ActivityError, read_activity
from recommender.models import Impression
from wiki.models import Group, Membership, Resource, Thread

ITEMS = "item_id,group,title,text,created\n1,Films,Häxan,Witches,-1500000000\n2,,AC/DC,,\n"
EVENTS = "user_id,item_id,timestamp\n7,1,86400\n7,1,86400\n8,2,\n"


def folder_with(folder, items=ITEMS, events=EVENTS):
    folder.mkdir(exist_ok=True)
    (folder / "items.csv").write_bytes(items.encode() if isinstance(items, str) else items)
    (folder / "events.csv.gz").write_bytes(gzip.compress(events.encode()))
    return folder


@pytest.mark.parametrize(("kind", "model"), [("threads", Thread), ("resources", Resource)])
def test_importing_twice_adds_nothing(db, tmp_path, client, kind, model):
    for _ in range(2):
        call_command("import_csv", folder_with(tmp_path), "--as", kind)
        assert [m.objects.count() for m in (model, Group, User, Membership, Impression)] == [2, 2, 2, 2, 3]
    assert not User.objects.get(username="user7").has_usable_password()
    assert "Witches" in client.get(model.objects.order_by("pk")[0].get_absolute_url()).text


def test_item_ids_count_within_one_folder(db, tmp_path):
    for name in "ab":
        call_command("import_csv", folder_with(tmp_path / name), "--as", "resources")
    assert Resource.objects.count() == 4


def test_an_error_names_its_row_and_changes_nothing(db, tmp_path):
    with pytest.raises(CommandError, match=r"events\.csv\.gz, row 5: item_id '9'"):
        call_command("import_csv", folder_with(tmp_path, events=EVENTS + "7,9,1\n"), "--as", "threads")
    assert not Group.objects.exists()


@pytest.mark.parametrize("earlier", [0, 1])
@pytest.mark.parametrize(("kind", "model"), [("threads", Thread), ("resources", Resource)])
def test_an_import_that_breaks_off_shows_nothing_and_can_be_run_again(db, tmp_path, kind, model, earlier):
    if earlier:
        call_command("import_csv", folder_with(tmp_path / "earlier"), "--as", kind)
    with mock.patch("recommender.imported.store", side_effect=OSError), pytest.raises(OSError):
        call_command("import_csv", folder_with(tmp_path), "--as", kind)
    assert model.objects.count() == Group.objects.filter(join_rule="open").count() == 2 * earlier
    call_command("import_csv", tmp_path, "--as", kind)
    assert Group.objects.get(slug="films").is_public and Impression.objects.count() == 3 + 3 * earlier


def test_a_real_account_is_not_taken_over(db, tmp_path):
    User.objects.create_user("user7")
    with pytest.raises(CommandError, match="user7 exists"):
        call_command("import_csv", folder_with(tmp_path), "--as", "threads")


@pytest.mark.parametrize(
    "saved",
    [
        ITEMS.replace(",", ";"),
        ITEMS.replace("\n", "\r\n").encode("utf-16"),
        ITEMS.encode("cp1252"),
        "My export\n\n" + ITEMS.replace("item_id", "Item ID") + ",,,,\n",
        ITEMS.replace("-1500000000", "1922-06-20 21:20:00"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    assert read_activity(folder_with(tmp_path / "a", saved)) == read_activity(folder_with(tmp_path / "b"))


@pytest.mark.parametrize("key", ["映画", "é", "Ω", "🎬", "½"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_word_of_another_script_is_read_as_written(tmp_path, key, encoding):
    items = "item_id,text\n" + "".join(f"{name},1000288000\n" for name in [*range(30), key])
    assert read_activity(folder_with(tmp_path, items.encode(encoding), "user_id,item_id\n")).items[-1][0] == key


def test_an_ambiguous_date_is_refused(tmp_path):
    with pytest.raises(ActivityError, match="row 2: the date '01/02/2024' is ambiguous"):
        read_activity(folder_with(tmp_path, ITEMS.replace("-1500000000", "01/02/2024")))


@given(st.text(st.sampled_from('ab é,;"\n|\t'), max_size=20).map(str.strip), st.sampled_from(",;\t"))
def test_any_text_survives_any_delimiter(tmp_path_factory, text, delimiter):
    folder = folder_with(tmp_path_factory.mktemp("csv"), events="user_id,item_id\n")
    with (folder / "items.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows([["item_id", "text"], ["1", text]])
    assert read_activity(folder).items[0].text == text


def test_a_date_with_endless_digits_is_refused(tmp_path):
    with pytest.raises(ActivityError, match="neither Unix seconds nor a date"):
        read_activity(folder_with(tmp_path, ITEMS.replace("-1500000000", "2020-01-02 03:" + "9" * 99)))


@pytest.mark.parametrize(
    "written",
    [
        *("1701608400000", "03.12.2023 13:00", "2023-12-03T14:00+01:00", "2023-12-03T13:00Z", "2023-12-03 13:00 UTC"),
        *("2023-12-03 15:00 UTC+02:00", "Sun Dec 03 2023 05:00:00 GMT-0800 (Pacific Standard Time)"),
    ],
)
def test_a_time_is_read_as_other_programs_write_it(tmp_path, written):
    (event,) = read_activity(folder_with(tmp_path, events=f"user_id,item_id,timestamp\n7,1,{written}\n")).events
    assert event.at == 1701608400


@pytest.mark.parametrize(
    ("written", "cause"),
    [("20231117", "dates without separators"), ("2023", "look like years"), ("2023-11-17 10:00 PST", "zone PST")],
)
def test_a_time_that_would_be_misread_is_refused(tmp_path, written, cause):
    with pytest.raises(ActivityError, match=cause):
        read_activity(folder_with(tmp_path, events=f"user_id,item_id,timestamp\n7,1,{written}\n"))


def test_a_group_is_one_group_in_any_case(tmp_path):
    items = read_activity(folder_with(tmp_path, ITEMS.replace("2,,", "2,FILMS,"))).items
    assert [item.group for item in items] == ["Films", "Films"]


def test_a_spreadsheets_days_are_not_taken_for_seconds(tmp_path):
    with pytest.raises(ActivityError, match="timestamp holds numbers such as 45250, which look like a spreadsheet's"):
        read_activity(folder_with(tmp_path, events="user_id,item_id,timestamp\n7,1,45250.41\n7,2,\n8,2,45263\n"))


@pytest.mark.parametrize(("other", "authors"), [("", ["7", ""]), ("7.1", ["7.0", "7.1"])])
def test_authors_that_pandas_wrote_with_a_point_match_their_users(tmp_path, other, authors):
    items = read_activity(folder_with(tmp_path, f"item_id,title,author_id\n1,A,7.0\n2,B,{other}\n")).items
    assert [item.author for item in items] == authors
