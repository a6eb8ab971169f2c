import subprocess

import pytest
from django.core.files.base import ContentFile

from tests.support import eventually
from tests.support.media import film_with_two_languages, video
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.resources.playback import cache, ffmpeg

SRT = "1\r\n00:00:01,000 --> 00:00:02,500\r\n{}\r\n"
ASS = """[Script Info]
ScriptType: v4.00+

[V4+ Styles]
Format: Name, Fontname, Fontsize

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{{\\an8}}{}
"""


@pytest.fixture
def add(cast):
    page = create_page(cast.owner, cast.group, title="Films", kind="media_list")
    return lambda name, content: upload(cast.owner, page, "", ContentFile(content, name))


@pytest.fixture
def member(cast, as_):
    return as_(cast.member)


@pytest.fixture(scope="module")
def matroska(tmp_path_factory):
    return film_with_two_languages(tmp_path_factory.mktemp("film"))


def piece(client, film, **asked):
    responses = []
    eventually(lambda: responses.append(client.get(f"/r/{film.pk}/stream/", asked)) or responses[-1].status_code != 202)
    assert responses[-1].status_code == 200
    return b"".join(responses[-1])


def span_of(content):
    probe = ["ffprobe", "-v", "error", "-show_entries", "packet=pts_time", "-of", "default=nw=1:nk=1", "-"]
    times = [float(time) for time in subprocess.run(probe, input=content, capture_output=True).stdout.split()]
    return min(times) - ffmpeg.TIME_OFFSET, max(times) - ffmpeg.TIME_OFFSET


@pytest.mark.parametrize(
    ("name", "form", "encoding", "words"),
    [
        ("F.ru.srt", SRT, "cp1251", "Зона — это очень сложная система ловушек, и все они смертельны."),
        ("F.zh.srt", SRT, "gbk", "我们今天晚上一起去看电影，好不好？这是一个关于英雄的故事。"),
        ("F.fr.srt", SRT, "cp1252", "Où est passé le garçon ? Il était déjà là, près de l’église."),
        ("F.en.srt", SRT, "cp1252", "It’s only a café, and the bill will not come to much."),
        ("F.de.srt", SRT, "utf-16", "Grüße"),
        ("F.it.srt", SRT.replace("\n", ""), "utf-8", "Ciao"),
        ("F.en.ass", ASS, "utf-8-sig", "Kaneda, wait!"),
        ("F.SSA", ASS, "utf-8", "鉄雄!"),
    ],
)
def test_subtitles_are_read_as_people_save_them(add, member, name, form, encoding, words):
    film = add("F.3gp", b"reel")
    add(name, form.format(words).encode(encoding))
    [(track, _label)] = member.get(film.get_absolute_url()).context["tracks"]
    assert f"00:00:01.000 --> 00:00:02.500\n{words}" in member.get(track.url).text


def test_matroska_is_repackaged_with_its_sounds_and_subtitles_and_without_its_place(add, member, matroska):
    film = add("F.mkv", matroska)
    context = member.get(film.get_absolute_url()).context
    assert [label for _stream, label in context["sounds"] + context["embedded_tracks"]] == [
        "English",
        "Français",
        "Deutsch",
    ]
    picture, sound = (
        piece(member, film, kind="picture", number=1),
        piece(member, film, kind="sound", stream=1, number=1),
    )
    assert span_of(picture) == pytest.approx((6, 16), abs=0.4) and span_of(sound) == pytest.approx((8, 16), abs=0.3)
    assert b"48.85" in matroska and b"48.85" not in picture + sound and b"loci" not in picture + sound
    assert b"From inside" in piece(member, film, kind="subtitles")
    for asked in ({"kind": "sound", "stream": 2}, {"kind": "picture", "number": 3}, {"kind": "picture", "number": "x"}):
        assert member.get(f"/r/{film.pk}/stream/", asked).status_code == 404


@pytest.mark.parametrize("name", ["F.avi", "F.ts"])
def test_any_piece_is_converted_by_itself_and_the_cache_is_bounded(add, member, settings, tmp_path, name):
    settings.WAYPOST_CONVERSION_CACHE_BYTES = 1
    film = add(name, video(tmp_path / name))
    assert span_of(piece(member, film, kind="picture", number=2)) == pytest.approx((16, 20), abs=0.2)
    assert span_of(piece(member, film, kind="picture", number=0)) == pytest.approx((0, 8), abs=0.2)
    assert len(list(cache.folder().iterdir())) == 1


def test_without_ffmpeg_the_page_says_why_a_film_may_not_play(add, member, matroska, monkeypatch):
    monkeypatch.setattr(ffmpeg, "FFMPEG", None)
    response = member.get(add("F.mkv", matroska).get_absolute_url())
    assert "Matroska with AVC, AC-3" in response.text and "if ffmpeg were installed" in response.text
    assert response.context["player"]["type"].endswith('ac-3"') and not response.context["player"]["piecesUrl"]


@pytest.mark.parametrize(("code", "name"), [("zh", "中文"), ("CHS", "简体中文"), ("zh-TW", "繁體中文")])
def test_chinese_subtitles_are_offered_by_name(add, member, code, name):
    film = add("F.3gp", b"reel")
    add(f"F.{code}.srt", SRT.format("你好").encode())
    [(_track, label)] = member.get(film.get_absolute_url()).context["tracks"]
    assert label == name
