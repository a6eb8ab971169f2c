from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from wiki.accounts.access import admin_required
from wiki.accounts.forms import SiteSettingsForm
from wiki.accounts.models import OWN_ACCENT, SiteSettings, icon_file, logo_file
from wiki.core import images
from wiki.core.decoding import in_child
from wiki.core.delivery import send_file
from wiki.core.files import SERVED, write_atomically
from wiki.core.http import form_for
from wiki.core.types import SignedInRequest

A_WEEK = 7 * 24 * 3600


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


def icon(request: HttpRequest) -> HttpResponseBase:
    """The logo as a large square, for a phone's home screen and for link previews."""
    if not SiteSettings.load().has_logo:
        return redirect(static("wiki/icon.png"))
    if not icon_file().exists():
        write_atomically(icon_file(), [in_child(images.icon, logo_file())], mode=SERVED)
    return send_file(request, icon_file(), "icon.png", "image/png")


@cache_control(public=True, max_age=A_WEEK)  # Its address names the colour.
def theme(request: HttpRequest, colour: str) -> HttpResponse:
    return render(request, "wiki/theme.css", {"accent": f"#{colour}"}, content_type="text/css")


def manifest(request: HttpRequest) -> JsonResponse:
    """What a browser needs to install the site as an app."""
    site = SiteSettings.load()
    app = {
        "name": site.name,
        "start_url": reverse("wiki:home"),
        "display": "standalone",
        "theme_color": site.accent or OWN_ACCENT,
        "icons": [{"src": reverse("wiki:icon"), "sizes": "512x512", "type": "image/png"}],
    }
    return JsonResponse(app, content_type="application/manifest+json")
