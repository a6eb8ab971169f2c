from pathlib import Path

HERE = Path(__file__).parent
SECRET_KEY = "an example only"
ALLOWED_HOSTS = ["localhost", "testserver"]
ROOT_URLCONF = "intranet.urls"
STATIC_URL = "/static/"
AUTH_USER_MODEL = "intranet.Person"
LOGIN_URL = "login"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "intranet.sqlite3"}}
INSTALLED_APPS = [
    "intranet",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
PROCESSORS = ["django.template.context_processors.request", "django.contrib.messages.context_processors.messages"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
CELERY_BROKER_URL = "memory://"

# Waypost
INSTALLED_APPS += ["wiki", "jobrunner", "ninja"]
INSTALLED_APPS += ["recommender", "recommender.contrib.wiki", "media_jobs", "wiki.messaging"]
WAYPOST_DATA = "waypost-data"
WAYPOST_URL = "http://localhost"
CELERY_BEAT_SCHEDULE = {"waypost": {"task": "jobrunner.tick", "schedule": 4}}
