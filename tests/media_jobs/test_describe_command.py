import json
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command

from tests.media_jobs.library import catalogue


@pytest.fixture
def describe(stand_in, tmp_path, monkeypatch):
    """With no database."""

    def run(*paths, stdin=b"", **changes):
        (file := tmp_path / "sources.json").write_text(json.dumps([catalogue(stand_in) | changes]))
        monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(stdin)))
        call_command("describe", *paths, sources=file, json=True, stdout=(out := StringIO()))
        return [json.loads(line) for line in out.getvalue().splitlines()]

    return run


def test_a_match_is_printed_with_its_description(describe, stand_in):
    assert describe("Metropolis.mkv") == [
        {
            "path": "Metropolis.mkv",
            "status": "matched",
            "url": f"{stand_in.url}/1927",
            "title": "Metropolis",
            "year": 1927,
            "description": "= Plot =\nThe story of 1927.",
        }
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n\r\n", "\0"])
def test_paths_are_read_however_a_list_is_saved(describe, encoding, ending):
    paths = [" Metropolis.mkv ", '"D:\\Films\\Metropolis.mkv"', "Me\u0301tropolis.avi", "Metropolis\u2028(1927).mkv"]
    rows = describe(stdin=ending.join([*paths, ""]).encode(encoding))
    assert [(row["path"], row["year"]) for row in rows] == [(path, 1927) for path in paths]


def test_a_name_in_an_old_encoding_does_not_stop_the_rest(describe):
    assert describe(stdin=b"Caf\xe9.mkv\nMetropolis.mkv")[1]["year"] == 1927
    assert describe("Caf\udce9.mkv", "Metropolis.mkv")[1]["year"] == 1927


def test_a_path_that_no_source_suits_is_explained(describe, capsys):
    assert describe("Metropolis.mkv", path_terms="Books")[0]["status"] == "not_found"
    assert "No source's path terms suit" in capsys.readouterr().err


def test_having_no_source_is_an_error(describe):
    with pytest.raises(CommandError, match="No source is switched on"):
        describe("Metropolis.mkv", enabled=False)
