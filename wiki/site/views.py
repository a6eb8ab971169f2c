"""Account pages that only the standalone site has. A host project brings its own."""

from allauth.account import views as allauth_views
from allauth.account.decorators import reauthentication_required
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.contrib.auth import get_user_model, logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from wiki.accounts import actions
from wiki.accounts.access import admin_required
from wiki.accounts.forms import InvitationForm
from wiki.accounts.models import Invitation
from wiki.core import conf
from wiki.core.http import absolute_url, containing, errors_to, form_for, paged, typed
from wiki.core.types import SignedInRequest
from wiki.home import personal
from wiki.site.adapter import INVITATION_KEY
from wiki.site.forms import DeleteAccountForm


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := Invitation.objects.with_token(token).first()):
        return render(request, "waypost_site/invitation_expired.html", status=404)
    request.session[INVITATION_KEY] = token
    return redirect(reverse("account_signup", query={"email": found.email} if found.email else None))


def reset_password(request: HttpRequest) -> HttpResponse:
    if not conf.sends_mail():
        return render(request, "waypost_site/reset_without_mail.html")
    return allauth_views.password_reset(request)


@admin_required
def people(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, InvitationForm)
    if form.is_valid():
        email = form.cleaned_data["email"]
        link = absolute_url(reverse("invitation", args=[actions.invite(request.user, email)]), request)
        mailed = bool(email) and actions.mail_invitation(email, link)
        return render(request, "waypost_site/link.html", {"link": link, "mailed": mailed, "email": email})
    query = typed(request, "q")
    users = get_user_model().objects.filter(containing(query, "username", "email"))
    context = {
        "form": form,
        "people": paged(request, users.order_by("username"), 50),
        "invitations": Invitation.objects.usable().order_by("-expires"),
    }
    return render(request, "waypost_site/people.html", context)


@require_POST
@admin_required
def withdraw_invitation(request: SignedInRequest, pk: int) -> HttpResponse:
    actions.withdraw_invitation(request.user, get_object_or_404(Invitation, pk=pk))
    return redirect("people")


@require_POST
@admin_required
def reset_link(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(get_user_model(), pk=pk)
    arguments = {"uidb36": user_pk_to_url_str(person), "key": default_token_generator.make_token(person)}
    link = absolute_url(reverse("account_reset_password_from_key", kwargs=arguments), request)
    return render(request, "waypost_site/link.html", {"link": link, "person": person})


@require_POST
@admin_required
def change_person(request: SignedInRequest, pk: int) -> HttpResponse:
    """Admins change only other people, so the site always keeps one."""
    person = get_object_or_404(get_user_model().objects.exclude(pk=request.user.pk), pk=pk)
    match request.POST.get("action"):
        case "promote" | "demote" as action:
            person.is_superuser = person.is_staff = action == "promote"
        case "suspend" | "restore" as action:
            person.is_active = action == "restore"
        case "forget_codes":
            Authenticator.objects.filter(user=person).delete()
    person.save()
    return redirect("people")


@login_required
@reauthentication_required
def delete_account(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, DeleteAccountForm, user=request.user)
    if form.is_valid():
        with errors_to(form):
            personal.delete_account(request.user, erase_posts=form.cleaned_data["erase_posts"])
            logout(request)
            return redirect("wiki:home")
    return render(request, "waypost_site/delete_account.html", {"form": form})
