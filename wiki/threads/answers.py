"""The reply that answers a thread, and the wiki page that it can become."""

from contextlib import ExitStack
from pathlib import Path

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files import File
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from wiki.core.files import blanked, chunks_of, staged
from wiki.core.shown import require_unchanged
from wiki.core.types import User
from wiki.groups.access import require, standing_in
from wiki.groups.models import Level, LogEntry
from wiki.pages import attached
from wiki.pages.actions import create_page
from wiki.pages.models import Page
from wiki.resources import storage
from wiki.resources.locations.sending import without_location
from wiki.threads.access import may_mark_answer
from wiki.threads.locks import lock_thread
from wiki.threads.models import Post, Thread


@transaction.atomic
def mark_answer(user: User, thread: Thread, number: int | None, *, shown: str | None = None) -> None:
    """None takes the mark away. `shown` is the number that was marked, or 0."""
    if not (current := lock_thread(thread.pk)):
        raise Http404
    if not may_mark_answer(user, standing_in(user, current.group), current):
        raise PermissionDenied
    if number == current.answer:
        return
    require_unchanged(shown, current.answer or 0, _("Somebody has changed the answer since you opened the thread."))
    if number is not None and not current.posts.visible_to(user).filter(number=number, number__gt=0).exists():
        raise ValidationError(_("Only a reply can be the answer."))
    Thread.objects.filter(pk=thread.pk).update(answer=number)
    if current.author_id != user.pk:
        current.group.log.create(actor=user, action=LogEntry.Action.MARKED_ANSWER, subject=current.title)


def make_page(user: User, post: Post) -> Page:
    """Copy a post and its attachments to a new page, which has the thread's title and says where it came from."""
    thread = post.thread
    require(user, thread.group, Level.EDIT)
    credit = _("From [an answer](%(address)s) by %(name)s.") % {
        "address": post.get_absolute_url(),
        "name": f"`{post.author.get_username()}`" if post.author else _("Someone"),
    }
    with ExitStack() as stack:
        copies = [(row.name, _copy(stack, row.file)) for row in post.attachments.all() if row.file.is_file()]
        page = create_page(user, thread.group, title=_as_title(thread.title), text=f"{post.text}\n\n{credit}\n")
        for name, copy in copies:
            attached.keeper.attach(user, page, File(stack.enter_context(copy.open("rb")), name))
    return page


def _copy(stack: ExitStack, file: Path) -> Path:
    """The page's maker becomes the uploader, who gets a file whole. So the copy must not say where it was made."""
    cleaned = without_location(file, file.parent)
    return stack.enter_context(staged(storage.staging_folder(), blanked(chunks_of(cleaned.file), cleaned.blanks)))


def _as_title(title: str) -> str:
    return " ".join(title.translate(str.maketrans("[]|#", "()  ")).split())[: Page._meta.get_field("title").max_length]
