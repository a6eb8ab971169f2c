from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.translation import gettext as _

View = Callable[[HttpRequest], HttpResponse]

TEXT_SUFFIXES = (".css", ".js", ".svg")
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; object-src 'none';"
    " base-uri 'none'; frame-ancestors 'none'"
)


def safe_headers(get_response: View) -> View:
    """Only the site's own scripts and styles run, and no shared cache keeps a member's page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def limit_bodies(get_response: View) -> View:
    """Refuse a body that could never be accepted before any of it is stored. The API checks its token first."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        large = length.isdecimal() and int(length[:20]) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if large and not (request.path.startswith("/api/") or request.user.is_authenticated):
            return HttpResponse(_("Sign in before you upload."), "text/plain", status=413)
        return get_response(request)

    return middleware


def compress_static(get_response: View) -> View:
    """Compress styles and scripts. WhiteNoise would only after `collectstatic`, which the site does without."""
    compressing = GZipMiddleware(get_response)

    def middleware(request: HttpRequest) -> HttpResponse:
        is_text = request.path.startswith(settings.STATIC_URL) and request.path.endswith(TEXT_SUFFIXES)
        if not is_text or "HTTP_RANGE" in request.META:
            return get_response(request)
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):  # Compression weakens it, and WhiteNoise compares exactly.
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")
        response = get_response(request)
        if request.method == "GET" and response.status_code == 200:
            compressing.process_response(request, response)
        return response

    return middleware
