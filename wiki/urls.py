from django.urls import include, path, re_path

from wiki import hooks
from wiki.api.root import api, no_such_call

subjects = (
    "home",
    "home.page_moves",
    "pages",
    "threads",
    "groups",
    "accounts",
    "resources",
    "notifications",
    "search",
    "jobs",
    "api",
    "transfer",
)

urlpatterns = [
    path("", include(([path("", include(f"wiki.{subject}.urls")) for subject in subjects], "wiki"))),
    path("api/", api.urls),
    re_path("^api/", no_such_call, name="no_such_api_call"),
    *(path("", include(module)) for module in hooks.url_modules),
]
