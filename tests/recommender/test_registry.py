import pytest

from recommender.registry import Kind, kinds
from wiki.groups.actions import update_group
from wiki.models import Thread
from wiki.threads.actions import start_thread


@pytest.mark.parametrize("rule", ["open", "invitation"])
def test_the_rule_that_hosts_inherit_agrees_with_the_wikis(cast, rule):
    update_group(cast.owner, cast.group, join_rule=rule)
    start_thread(cast.owner, cast.group, title="Hello", text="Hello")
    for user in (cast.member, cast.outsider, cast.banned, cast.visitor):
        assert list(Kind.visible_to(kinds["thread"], user)) == list(Thread.objects.visible_to(user))


def test_scopes_are_private_until_a_host_says_who_reads_them(cast):
    class Silent(Kind):
        model, scope_field = Thread, "group"

    start_thread(cast.owner, cast.group, title="Hello", text="Hello")
    assert not Silent().visible_to(cast.owner)
