from django.urls import include, path

from wiki import hooks
from wiki.api.root import api

subjects = ("pages", "threads", "groups", "accounts", "resources", "notifications", "search", "jobs", "api", "transfer")

urlpatterns = [
    path("", include(([path("", include(f"wiki.{subject}.urls")) for subject in subjects], "wiki"))),
    path("api/", api.urls),
    *(path("", include(module)) for module in hooks.url_modules),
]
