from django.urls import include, path

from wiki import hooks

subjects = ("accounts", "groups", "threads", "pages", "resources", "notifications", "search", "jobs")

urlpatterns = [
    path("", include(([path("", include(f"wiki.{subject}.urls")) for subject in subjects], "wiki"))),
    *(path("", include(module)) for module in hooks.url_modules),
]
