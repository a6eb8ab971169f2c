import pytest
from hypothesis import given
from hypothesis import strategies as st

from wiki.pages.differences import passages
from wiki.pages.merging import Conflict, merge

texts = st.lists(st.sampled_from(["a", "b", "c ", " ", "\n", "字"]), max_size=20).map("".join)


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "merged"),
    [
        ("1: TBD\n2: TBD", "1: Sunrise\n2: TBD", "1: TBD\n2: Greed", "1: Sunrise\n2: Greed"),
        (
            "We meet on Friday at six.",
            "We meet on Monday at six.",
            "We meet on Friday at ten.",
            "We meet on Monday at ten.",
        ),
        ("a\nb\nc", "new\na\nb\nc", "a\nb", "new\na\nb"),
        ("a\nb", "a\nb\nc", "A\nb", "A\nb\nc"),
        ("今天天气很好", "明天天气很好", "今天天气很差", "明天天气很差"),
    ],
)
def test_separate_changes_are_both_kept(base, theirs, mine, merged):
    assert merge(base, theirs, mine) == (merged, [])


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "merged"),
    [
        ("- a\n- z", "- a\n- b\n- z", "- a\n- c\n- z", "- a\n- b\n- c\n- z"),
        ("Start", "Start\n\nTheirs", "Start\n\nMine", "Start\n\nTheirs\n\nMine"),
        ("a\n\nz", "a\n\nb\n\nz", "a\n\nc\n\nz", "a\n\nb\n\nc\n\nz"),
        ("- a", "- a\n- b", "- a\n- b\n- c", "- a\n- b\n- c"),
    ],
)
def test_lines_that_both_add_at_one_place_are_kept(base, theirs, mine, merged):
    assert merge(base, theirs, mine) == (merged, [])


def test_a_conflict_has_both_sides_and_the_rest_is_merged():
    result = merge("one\n\ntwo", "ONE\n\ntheirs", "one\n\nmine")
    assert result == ("ONE\n\nmine", [Conflict("theirs\n", "mine\n")])


def test_a_conflict_keeps_the_others_further_changes_in_its_line():
    result = merge("one two three four", "one X three THEIRS", "one Y three four")
    assert result.text == "one Y three THEIRS" and len(result.conflicts) == 1


def test_deleting_what_another_has_edited_is_a_conflict():
    assert merge("a\nold words\nb", "a\nb", "a\nnew words\nb").conflicts


@given(texts, texts)
def test_one_change_merges_to_itself(base, changed):
    assert merge(base, base, changed) == merge(base, changed, base) == merge(base, changed, changed) == (changed, [])


@given(texts, texts, texts, texts)
def test_what_either_side_adds_is_never_lost(a, b, c, d):
    result = merge(a + b + c + d, a + "THEIRS" + b + d, a + c + "MINE" + d)
    assert "MINE" in result.text
    assert "THEIRS" in result.text + "".join(conflict.theirs for conflict in result.conflicts)


def test_a_diff_marks_words_and_skips_what_is_far_from_them():
    old = "far\n" * 9 + "a quick fox"
    assert passages(old, old.replace("quick", "slow")) == [
        [("", "far\nfar\n"), ("", "a "), ("del", "quick"), ("ins", "slow"), ("", " fox")]
    ]
