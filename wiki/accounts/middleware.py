from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from wiki.accounts.profiles import localised_for

View = Callable[[HttpRequest], HttpResponse]


def personal_locale(get_response: View) -> View:
    """Answer each member in their own language and time zone. It goes after the authentication middleware."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with localised_for(request.user):
            return get_response(request)

    return middleware
