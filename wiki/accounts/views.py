from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from wiki.accounts.access import admin_required
from wiki.accounts.forms import SiteSettingsForm
from wiki.accounts.models import SiteSettings, logo_file
from wiki.core.delivery import send_file
from wiki.core.http import form_for
from wiki.core.types import SignedInRequest


@admin_required
def site_settings(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, SiteSettingsForm, instance=SiteSettings.load())
    if form.is_valid():
        form.save()
        messages.success(request, _("Settings saved."))
        return redirect("wiki:site_settings")
    return render(request, "wiki/accounts/site_settings.html", {"form": form})


def logo(request: HttpRequest) -> HttpResponseBase:
    site = SiteSettings.load()
    return send_file(request, logo_file(), "logo.png", "image/png") if site.has_logo else redirect(site.logo_url)
