"""Account pages that only the standalone site has. A host project brings its own."""

from allauth.account import views as allauth_views
from allauth.account.decorators import reauthentication_required
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib import messages
from django.contrib.auth import get_user_model, logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from wiki.accounts import once
from wiki.accounts.access import admin_required
from wiki.accounts.models import Invitation
from wiki.core import conf
from wiki.core.http import absolute_url, containing, errors_as_messages, errors_to, form_for, paged, typed
from wiki.core.types import SignedInRequest
from wiki.groups import invitations
from wiki.groups.forms import InvitationForm
from wiki.groups.invitation_views import invitation_path, send_invitations
from wiki.groups.models import Group
from wiki.home import departures
from wiki.site import standing
from wiki.site.adapter import INVITATION_KEY, mail_failed
from wiki.site.forms import DeleteAccountForm


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := invitations.for_newcomer(token)):
        return render(request, "waypost_site/invitation_expired.html", status=404)
    request.session[INVITATION_KEY] = token
    query = {"email": found.email} if found.email else {}
    if groups := invitations.groups_of(found):
        query["next"] = groups[0].get_absolute_url()
    return redirect(reverse("account_signup", query=query))


def _sign_up_path(token: str) -> str:
    return reverse("invitation", args=[token])


def reset_password(request: HttpRequest) -> HttpResponse:
    if not conf.sends_mail():
        return render(request, "waypost_site/reset_without_mail.html")
    response = allauth_views.password_reset(request)
    return redirect(request.get_full_path()) if mail_failed(request) else response


@never_cache
@admin_required
def people(request: SignedInRequest) -> HttpResponse:
    if new_link := once.take(request, "link"):
        return render(request, "waypost_site/link.html", new_link)
    form = form_for(request, InvitationForm, groups=Group.objects.moderated_by(request.user))
    if form.is_valid():
        with errors_to(form):
            send_invitations(request, form, invitation_path if form.cleaned_data["groups"] else _sign_up_path)
            return redirect("people")
    query = typed(request, "q")
    users = get_user_model().objects.filter(containing(query, "username", "email", "wiki_profile__name"))
    context = {
        "form": form,
        "people": paged(request, users.select_related("wiki_profile").order_by("username"), 50),
        "invitations": Invitation.objects.usable().order_by("-expires"),
    }
    return render(request, "waypost_site/people.html", context | once.take(request, "invitations"))


@require_POST
@admin_required
def withdraw_invitation(request: SignedInRequest, pk: int) -> HttpResponse:
    invitations.withdraw(request.user, get_object_or_404(Invitation, pk=pk))
    return redirect("people")


@require_POST
@admin_required
def reset_link(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(get_user_model(), pk=pk)
    arguments = {"uidb36": user_pk_to_url_str(person), "key": default_token_generator.make_token(person)}
    link = absolute_url(reverse("account_reset_password_from_key", kwargs=arguments), request)
    once.keep(request, "link", link=link, person=str(person))
    return redirect("people")


@require_POST
@admin_required
def change_person(request: SignedInRequest, pk: int) -> HttpResponse:
    """Admins change only other people, so the site always keeps one."""
    person = get_object_or_404(get_user_model().objects.exclude(pk=request.user.pk), pk=pk)
    if not (change := standing.CHANGES.get(request.POST.get("action", ""))):
        raise BadRequest
    with errors_as_messages(request):
        standing.apply(request.user, person, change, shown=request.POST.get("shown"))
        messages.success(request, change.message % {"name": person})
    return redirect(reverse("people", query=request.GET))


@login_required
@reauthentication_required
def delete_account(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, DeleteAccountForm, user=request.user)
    if form.is_valid():
        with errors_to(form):
            departures.delete_account(request.user, erase_posts=form.cleaned_data["erase_posts"])
            logout(request)
            return redirect("wiki:home")
    return render(request, "waypost_site/delete_account.html", {"form": form})


def robots(request: HttpRequest) -> HttpResponse:
    sitemap = absolute_url(reverse("wiki:sitemap"), request)
    return HttpResponse(f"User-agent: *\nDisallow: {reverse('wiki:search')}\nSitemap: {sitemap}\n", "text/plain")
