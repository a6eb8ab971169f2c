from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from wiki.accounts.profiles import profile_of
from wiki.core.http import errors_to, form_for, is_view, note_view, paged, typed
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require, standing_in
from wiki.groups.models import Group, Level
from wiki.pages.access import access_page
from wiki.threads import actions, filters, mentions
from wiki.threads.access import access_merged, access_thread, access_thread_or_successor
from wiki.threads.forms import CommentForm, ThreadForm
from wiki.threads.listing import posts_context
from wiki.threads.models import POSTS_PER_PAGE, Post, ReadMark, Thread, post_url
from wiki.threads.reactions import EMOJI
from wiki.threads.tags import tags_of


@require_safe
def show(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        thread = access_thread(request.user, pk)
    except Http404:
        return _follow_merge(request, pk)
    note_view(request, thread)
    quotation = _quotation(request, thread)
    form = CommentForm(user=request.user, group=thread.group, initial={"text": quotation})
    return _render_thread(request, thread, form)


def _follow_merge(request: HttpRequest, pk: int) -> HttpResponse:
    """The browser keeps the old link's `#post-…`, to which the thread's script adds `merged_at`."""
    merged = access_merged(request.user, pk)
    page = paged(request, range(merged.into.replies + 1 - merged.offset), POSTS_PER_PAGE)
    first = merged.offset + page.start_index() - 1
    query = {"page": first // POSTS_PER_PAGE + 1, "merged_at": merged.offset}
    return redirect(reverse("wiki:thread", args=[merged.into_id], query=query))


def _quotation(request: HttpRequest, thread: Thread) -> str:
    number = request.GET.get("quote", "")
    if not (number.isascii() and number.isdecimal()):
        return ""
    post = Post.objects.visible_to(request.user).filter(thread=thread, number=int(number[:9])).first()
    if post is None:
        return ""
    name = f"@{post.author.get_username()}" if post.author else _("Someone")
    wrote = _("wrote")
    lines = [f"{name} [{wrote}]({post.get_absolute_url()}):", "", *post.text.splitlines()]
    return "".join(f"> {line}\n" for line in lines) + "\n"


def _render_thread(request: HttpRequest, thread: Thread, form: CommentForm) -> HttpResponse:
    """Template `wiki/threads/thread.html`, with `posts_context`, `pages`, and the reply `form`."""
    pages = paged(request, range(thread.replies + 1), POSTS_PER_PAGE)
    numbers = range(pages.start_index() - 1, pages.end_index())
    context = posts_context(request.user, standing_in(request.user, thread.group), thread, numbers)
    if request.user.is_authenticated and is_view(request):
        actions.mark_read(request.user, thread, numbers[-1])
    context |= {"pages": pages, "form": form, "tags": tags_of(thread), "emoji": EMOJI}
    return render(request, "wiki/threads/thread.html", context)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """The threads of all the reader's groups or, if they have none or ask for a tag, all that they may read."""
    threads, own = Thread.objects.visible_to(request.user), Group.objects.joined_by(request.user)
    if in_own_groups := "tag" not in request.GET and own.exists():
        threads = threads.filter(group__in=own)
    context = filters.list_context(request, filters.page_of(request, threads, "group__name"))
    return render(request, "wiki/threads/index.html", context | {"in_own_groups": in_own_groups})


@require_safe
@login_required
def mentionable(request: SignedInRequest, slug: str) -> JsonResponse:
    """The people whom `@` and the letters in `q` may mean, as objects with a `username` and a `name`."""
    group = access_group(request.user, slug)
    require(request.user, group, Level.COMMENT)
    people = mentions.suggestions(request.user, group, typed(request, "q"))
    return JsonResponse({"people": [{"username": one.get_username(), "name": profile_of(one).name} for one in people]})


@require_safe
def since(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """The posts after `number`, for a page that is open."""
    thread = access_thread(request.user, pk)
    numbers = range(number + 1, thread.replies + 1)[:POSTS_PER_PAGE]
    if not numbers:
        return HttpResponse(status=204)
    if request.user.is_authenticated:
        actions.mark_read(request.user, thread, numbers[-1])
    context = posts_context(request.user, standing_in(request.user, thread.group), thread, numbers)
    return render(request, "wiki/threads/posts.html", context)


@login_required
def first_unread(request: SignedInRequest, pk: int) -> HttpResponse:
    thread = access_thread_or_successor(request.user, pk)
    mark = ReadMark.objects.filter(user=request.user, thread=thread).first()
    if not mark:
        return redirect(post_url(thread.pk, 0))
    unread = thread.posts.visible_to(request.user).filter(number__gt=mark.number).order_by("number").first()
    return redirect(post_url(thread.pk, unread.number if unread else thread.replies))


@login_required
def comment(request: SignedInRequest, pk: int) -> HttpResponse:
    thread = access_thread_or_successor(request.user, pk)
    if request.method != "POST":  # A refused reply is shown at this address, and so its pager leads here.
        return redirect(f"{thread.get_absolute_url()}?{request.GET.urlencode()}".rstrip("?"))
    form = form_for(request, CommentForm, user=request.user, group=thread.group)
    if form.is_valid():
        try:
            with errors_to(form):
                post = actions.comment(request.user, thread, **form.cleaned_data)
                form.discard_files()
                return redirect(post)
        except PermissionDenied:  # It was locked, perhaps, while they typed.
            form.add_error(None, _("You can no longer reply to this thread. Your text is kept below."))
            response = _render_thread(request, thread, form)
            response.status_code = 403
            return response
    return _render_thread(request, thread, form)


@login_required
def start(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.POST)
    form = form_for(request, ThreadForm, user=request.user, group=group)
    if form.is_valid():
        with errors_to(form):
            thread = actions.start_thread(request.user, group, **form.cleaned_data)
            form.discard_files()
            return redirect(thread)
    return render(request, "wiki/threads/start.html", {"group": group, "form": form})


def discussion(request: HttpRequest, slug: str, page_slug: str) -> HttpResponse:
    """A page's thread, or the form that opens it."""
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    page = access_page(request.user, slug, page_slug)
    form = form_for(request, CommentForm, user=request.user, group=page.group)
    if form.is_valid() and request.user.is_authenticated:
        with errors_to(form):
            post = actions.discuss_page(request.user, page, **form.cleaned_data)
            form.discard_files()
            return redirect(post)
    if not form.is_bound and (thread := Thread.objects.current().filter(page=page).first()):
        return redirect(thread)
    context = {"page": page, "group": page.group, "standing": standing_in(request.user, page.group), "form": form}
    return render(request, "wiki/threads/discussion.html", context)
