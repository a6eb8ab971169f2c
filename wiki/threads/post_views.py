from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Prefetch, Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from wiki.core.http import errors_as_messages, errors_to, form_for, paged
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require, standing_in
from wiki.groups.models import Level, Membership
from wiki.resources.locations.sending import send_without_location
from wiki.threads import actions, answers, moderation, reactions, rendering
from wiki.threads.access import access_post, access_reported_post, access_thread, may_change
from wiki.threads.forms import EditForm, ReportForm, TitledEditForm
from wiki.threads.models import LONGEST_POST, Attachment, Post, Report, Thread
from wiki.threads.tags import tags_of


@login_required
def edit(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    post = access_post(request.user, pk, number)
    group = post.thread.group
    if not may_change(request.user, standing_in(request.user, group), group, post) and request.method != "POST":
        raise PermissionDenied
    tags = ", ".join(tags_of(post.thread))
    initial = {"title": post.thread.title, "tags": tags, "text": post.text, "shown": actions.editable_state(post)}
    form_class = EditForm if number else TitledEditForm
    form = form_for(request, form_class, user=request.user, group=group, post=post, initial=initial)
    form.fields["text"].widget.links["preview"] = reverse("wiki:post_preview", args=[pk, number])
    if form.is_valid():
        try:
            with errors_to(form):
                return redirect(actions.edit_post(request.user, post, **form.cleaned_data))
        except PermissionDenied:
            form.add_error(None, _("You can no longer edit this post. Your text is kept below."))
    return render(request, "wiki/threads/edit.html", {"post": post, "group": group, "form": form})


@require_POST
@login_required
def preview(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    post = access_post(request.user, pk, number)
    require(request.user, post.thread.group, Level.COMMENT)
    html, _resolver = rendering.render(post, request.POST.get("text", "")[:LONGEST_POST])
    return JsonResponse({"html": html})


@require_POST
@login_required
def delete(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    post = access_post(request.user, pk, number)
    with errors_as_messages(request):
        actions.delete_post(request.user, post, shown=request.POST.get("shown"))
        messages.success(request, _("The post is deleted."))
    if "from_queue" in request.POST:
        return redirect("wiki:moderation", post.thread.group.slug)
    return redirect(post if Thread.objects.current().filter(pk=pk).exists() else post.thread.group)


@require_POST
@login_required
def vote(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    post, value = access_post(request.user, pk, number), request.POST.get("value")
    if value not in ("-1", "0", "1"):
        raise BadRequest
    actions.vote(request.user, post, int(value))
    return redirect(post)


@login_required
def react(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    """Template `wiki/threads/reactions.html` says who has reacted, and has the choice for those without scripts."""
    post = access_post(request.user, pk, number)
    if request.method == "POST":
        with errors_as_messages(request):
            emoji = request.POST.get("on") or request.POST.get("off", "")
            reactions.react(request.user, post, emoji.replace("\0", ""), on="on" in request.POST)
        return redirect(post)
    rows = paged(request, post.reactions.select_related("user__wiki_profile").order_by("pk"), 100)
    return render(request, "wiki/threads/reactions.html", {"post": post, "reactions": rows, "emoji": reactions.EMOJI})


@require_POST
@login_required
def answer(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    post = access_post(request.user, pk, number)
    with errors_as_messages(request):
        marked = None if "unmark" in request.POST else number
        answers.mark_answer(request.user, post.thread, marked, shown=request.POST.get("shown_answer"))
    return redirect(post)


@require_POST
@login_required
def make_page(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    post = access_post(request.user, pk, number)
    with errors_as_messages(request):
        page = answers.make_page(request.user, post)
        messages.success(request, _("The answer is now a page too."))
        return redirect(page)
    return redirect(post.thread)


@login_required
def report(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    post, form = access_post(request.user, pk, number), form_for(request, ReportForm)
    if form.is_valid():
        with errors_to(form):
            moderation.report(request.user, post, **form.cleaned_data)
            messages.success(request, _("Thank you. The moderators have been told."))
            return redirect(post)
    return render(request, "wiki/threads/report.html", {"post": post, "form": form})


@require_POST
@login_required
def dismiss(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    post = access_reported_post(request.user, pk, number)
    group = post.thread.group  # The thread may go with its last report.
    with errors_as_messages(request):
        moderation.dismiss_reports(request.user, post, shown=request.POST.get("case"))
        messages.success(request, _("The reports of that post are closed."))
    return redirect("wiki:moderation", group.slug)


@require_POST
@login_required
def moderate(request: SignedInRequest, pk: int) -> HttpResponse:
    thread = access_thread(request.user, pk)
    match request.POST.get("action"):
        case "pin" | "unpin" as action:
            moderation.pin(request.user, thread, on=action == "pin")
        case "lock" | "unlock" as action:
            moderation.lock(request.user, thread, on=action == "lock")
        case "delete":
            with errors_as_messages(request):
                moderation.delete_thread(request.user, thread, shown=request.POST.get("shown"))
                return redirect(thread.group)
        case _:
            raise BadRequest
    return redirect(thread)


@login_required
def queue(request: SignedInRequest, slug: str) -> HttpResponse:
    """Template `wiki/threads/moderation.html`, with the group's `reported` posts and its `log`."""
    group = access_group(request.user, slug)
    require(request.user, group, Level.MODERATE)
    people = ("reporter__wiki_profile", "author__wiki_profile")
    reports = Report.objects.filter(post__thread__group=group).select_related(*people).order_by("pk")
    posts = Post.objects.filter(pk__in=reports.values("post")).order_by("pk")
    reported = posts.select_related("author__wiki_profile", "thread")
    reported = reported.prefetch_related(Prefetch("reports", reports))[:50]
    cases = [(post, post.author or post.reports.all()[0].author, moderation.case_of(post)) for post in reported]
    authors = {author.pk for _post, author, _case in cases if author} - {group.owner_id}
    exempt = group.memberships.filter(Q(moderator=True) | Q(status=Membership.Status.BANNED), user__in=authors)
    context = {
        "group": group,
        "standing": standing_in(request.user, group),
        "reported": cases,
        "bannable": authors - set(exempt.values_list("user", flat=True)),
        "log": paged(request, group.log.select_related("actor__wiki_profile").order_by("-pk")),
    }
    return render(request, "wiki/threads/moderation.html", context)


@require_safe
def attachment(request: HttpRequest, pk: int) -> HttpResponseBase:
    row = get_object_or_404(Attachment.objects.select_related("post"), pk=pk)
    access_post(request.user, row.post.thread_id, row.post.number)
    return send_without_location(request, row.file, row.name, row.file.parent)
