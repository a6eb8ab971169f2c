"""What a person sees when a form is turned away before its view can show it again."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme

from wiki.site.middleware import View

WRITTEN_FIELDS = ("title", "name", "text", "description", "reason")


@dataclass(frozen=True)
class Unsaved:
    """The page of this site that sent a form, and what was written in it."""

    origin: str = ""
    text: str = ""

    @classmethod
    def of(cls, request: HttpRequest) -> "Unsaved":
        origin = request.headers.get("Referer", "")
        submitted = request.method == "POST" and request.resolver_match
        if not (submitted and url_has_allowed_host_and_scheme(origin, request.get_host())):
            return cls()
        return cls(origin, "\n\n".join(filter(None, map(request.POST.get, WRITTEN_FIELDS))))

    @property
    def sign_in_url(self) -> str:
        return redirect_to_login(self.origin).url


def explain_refusals(get_response: View) -> View:
    """Django answers a wrong method with a blank page, and drops a form whose sender is no longer signed in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code not in (302, 405) or "text/html" not in request.headers.get("Accept", ""):
            return response
        if response.status_code == 405:
            response.content = render(request, "404.html").content
        elif request.method == "POST" and response["Location"].startswith(f"{resolve_url(settings.LOGIN_URL)}?"):
            return render(request, "waypost_site/signed_out.html", status=403)
        return response

    return middleware
