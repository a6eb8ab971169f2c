import time
from datetime import timedelta
from itertools import count

import pytest
from django.core.paginator import Paginator
from django.template import Context, Template
from django.utils import timezone, translation

from tests.support import ROOT
from wiki.core import fragments
from wiki.models import Group, Post, Thread
from wiki.threads.actions import comment, start_thread

renderings = count()


class Counter:
    """Shows another number each time that it is really rendered."""

    def __str__(self):
        return str(next(renderings))


def template(names, body):
    compiled = Template(f"{{% load wiki %}}{{% fragment counter {names} %}}{body}{{% endfragment %}}")
    return lambda **values: compiled.render(Context(values | {"counter": Counter()}))


def test_it_is_rendered_once_for_each_set_of_values():
    render = template("name", "{{ name }} {{ counter }}")
    first, other = render(name="<Ann>"), render(name="Bo")
    assert first.startswith("&lt;Ann&gt; ") and other.startswith("Bo ")
    assert (render(name="<Ann>"), render(name="Bo")) == (first, other)


def test_it_sees_only_what_it_names():
    assert template("shown=name|upper", "{{ shown }}{{ name }}{{ secret }}")(name="a", secret="s") == "A"


def test_a_change_to_a_row_or_to_one_loaded_with_it_shows_at_once(cast):
    start_thread(cast.owner, cast.group, title="Noir", text="Noir")
    render = template("rows", "{% for row in rows %}{{ row }} in {{ row.group }}{% endfor %}, {{ counter }}")

    def shown():
        return render(rows=Paginator(Thread.objects.select_related("group").order_by("pk"), 5).page(1))

    assert shown() == shown()
    Thread.objects.update(title="Silents")
    assert shown().startswith("Silents in Film Club")
    Group.objects.update(name="Cinema")
    assert shown().startswith("Silents in Cinema")


def test_a_body_that_runs_a_query_is_not_kept(cast):
    start_thread(cast.owner, cast.group, title="Noir", text="Noir")
    render = template("thread", "{% fragment thread %}{{ thread.group }}{% endfragment %}")
    assert render(thread=Thread.objects.get()) == "Film Club"
    Group.objects.update(name="Cinema")
    assert render(thread=Thread.objects.get()) == "Cinema"


@pytest.mark.parametrize("body", ["{% csrf_token %}", "{% fragment %}{% csrf_token %}{% endfragment %}"])
def test_each_reader_gets_their_own_csrf_token(body):
    render = template("", body + "{{ counter }}")
    first = render(csrf_token="first")
    assert 'value="first"' in first and render(csrf_token="second") == first.replace("first", "second")


def test_few_templates_use_it():
    assert sum(path.read_text().count("{% fragment") for path in (ROOT / "templates").rglob("*.html")) <= 6


@pytest.mark.parametrize(
    ("minutes", "before", "after"), [(1, "just now", "1 min ago"), (120, "1 h ago", "2 h ago"), (0, " 20", "just now")]
)
def test_a_time_moves_on(minutes, before, after):
    render = template("moment", "{% fragment moment %}{{ moment|when }}{% endfragment %}")
    moment = timezone.now() - timedelta(minutes=minutes, seconds=-0.5)
    assert before in render(moment=moment)
    time.sleep(0.5)
    assert after in render(moment=moment)


def test_a_post_goes_when_its_time_is_up(cast, as_, monkeypatch):
    thread, now = start_thread(cast.owner, cast.group, title="Noir", text="Noir"), timezone.now()
    Post.objects.filter(pk=comment(cast.owner, thread, text="Fleeting").pk).update(expires=now + timedelta(minutes=5))
    client = as_(cast.member)
    assert "Fleeting" in client.get(thread.get_absolute_url()).text
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(minutes=6))
    assert "Fleeting" not in client.get(thread.get_absolute_url()).text


def test_each_language_and_time_zone_has_its_own():
    render, moment = template("moment", "{{ moment|when }}"), timezone.now().replace(2020, 5, 1, 23)
    assert "1 May 2020" in render(moment=moment)
    with translation.override("de"):
        assert "1. Mai 2020" in render(moment=moment)
    with timezone.override("Asia/Tokyo"):
        assert "2 May 2020" in render(moment=moment)


def test_memory_is_bounded():
    render = template("text", "{{ text }}")
    for size in [*range(300_000, 300_020), 5_000_000]:
        assert len(render(text="x" * size)) == size
    assert fragments._kept.currsize <= fragments.KEPT_CHARACTERS
