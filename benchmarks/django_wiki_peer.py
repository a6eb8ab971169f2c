"""django-wiki as a one-file project. It runs in an environment of its own, as it too is imported as `wiki`."""

import os
import sys

import django
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.urls import include, path

CONTRIB = ("auth", "contenttypes", "sessions", "messages", "staticfiles", "sites", "humanize")
PLUGINS = ("attachments", "notifications", "images", "macros")
settings.configure(
    SECRET_KEY="benchmark",
    ALLOWED_HOSTS=["127.0.0.1"],
    SITE_ID=1,
    STATIC_URL="/static/",
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=[
        *(f"django.contrib.{app}" for app in CONTRIB),
        "django_nyt",
        "mptt",
        "sekizai",
        "sorl.thumbnail",
        "wiki",
        *(f"wiki.plugins.{name}" for name in PLUGINS),
    ],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.contrib.auth.context_processors.auth",
                    "django.template.context_processors.request",
                    "django.contrib.messages.context_processors.messages",
                    "sekizai.context_processors.sekizai",
                ]
            },
        }
    ],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": os.environ["PEER_DB"], "CONN_MAX_AGE": 600}},
)
django.setup()
urlpatterns = [path("notifications/", include("django_nyt.urls")), path("", include("wiki.urls"))]
application = get_wsgi_application()

if __name__ == "__main__":  # Make the page from standard input, and print a signed-in session's key.
    from django.contrib.auth.models import User
    from django.test import Client

    from wiki.models import URLPath

    call_command("migrate", verbosity=0)
    URLPath.create_urlpath(URLPath.create_root(title="Root"), "guide", title="Guide", content=sys.stdin.read())
    client = Client()
    client.force_login(User.objects.create_user("reader"))
    print(client.cookies["sessionid"].value)
