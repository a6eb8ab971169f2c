from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.module_loading import import_string
from django.views.decorators.csrf import csrf_exempt

from wiki.credits import ad_views, conf


def when_on(view: str) -> Callable[..., HttpResponse]:
    """A view that exists, and is imported, only once the Stripe keys are set."""

    def gate(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not conf.is_on():
            raise Http404
        return import_string(f"wiki.credits.{view}")(request, **kwargs)

    return gate


app_name = "wiki_credits"
urlpatterns = [
    path("credits/", when_on("views.wallet"), name="wallet"),
    path("credits/buy/", when_on("views.buy"), name="buy"),
    path("credits/connect/", when_on("views.connect"), name="connect"),
    path("credits/webhook/", csrf_exempt(when_on("views.webhook")), name="webhook"),
    path("credits/ads/", when_on("ad_views.own"), name="ads"),
    path("credits/ads/<uuid:pk>/pause/", when_on("ad_views.pause"), name="pause"),
    path("credits/ads/<uuid:pk>/visit/", when_on("ad_views.click"), name="click"),
    path("admin/credits/", ad_views.admin, name="admin"),
    path("admin/credits/<uuid:pk>/suspend/", ad_views.suspend, name="suspend"),
]
