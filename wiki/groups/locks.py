"""The first lock of every write to a group's members, pages or files.

Locks are taken in one order: the group, then a page, a resource, a thread and a post. Whatever a write depends on is
read again, and checked, once the lock is held.
"""

from django.shortcuts import get_object_or_404

from wiki.groups.models import Group


def lock_group(group_id: int) -> Group:
    """Wait for the group's other writers, and return it as it now stands. The caller must be in a transaction.

    The lock leaves the key alone, so that rows which only refer to the group, such as posts, do not wait for it.
    """
    return get_object_or_404(Group.objects.select_for_update(no_key=True), pk=group_id)
