SECRET_KEY = "an example only"
ALLOWED_HOSTS = ["testserver"]
ROOT_URLCONF = "cookbook.urls"
STATIC_URL = "/static/"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "cookbook.sqlite3"}}
INSTALLED_APPS = ["cookbook", "django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    }
]
CELERY_BROKER_URL = "memory://"

# Waypost
INSTALLED_APPS += ["jobrunner", "recommender"]
WAYPOST_DATA = "waypost-data"
CELERY_BEAT_SCHEDULE = {"waypost": {"task": "jobrunner.tick", "schedule": 4}}
