"""Settings of the standalone site. Operators set the environment variables in docs/operating.md."""

from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from jobrunner.schedule import Every
from wiki.site.environment import amount, amounts, data_folder, megabytes, parsed, some_of
from wiki.site.mail import mail_settings
from wiki.site.secret import stored_secret

env = environ.Env()

WAYPOST_DATA = data_folder(Path(env.str("WAYPOST_DATA", "") or "waypost-data"))
SECRET_KEY = env.str("WAYPOST_SECRET_KEY", "") or stored_secret(WAYPOST_DATA / "secret_key")
DEBUG = False

# Address

WAYPOST_URL = env.str("WAYPOST_URL", "").rstrip("/")
_url = urlsplit(WAYPOST_URL)
if WAYPOST_URL and (_url.scheme not in ("http", "https") or not _url.hostname or _url.path):
    raise ImproperlyConfigured(f"WAYPOST_URL must look like https://wiki.example.org, not {WAYPOST_URL}")
ALLOWED_HOSTS = [_url.hostname] if _url.hostname else ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [WAYPOST_URL] if WAYPOST_URL else []
SILENCED_SYSTEM_CHECKS: list[str] = []
if _url.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SILENCED_SYSTEM_CHECKS += ["security.W005", "security.W021"]  # HSTS for other hosts is not ours to declare.
    ALLAUTH_TRUSTED_PROXY_COUNT = 1

# Outbound requests

WAYPOST_CONTACT = env.str("WAYPOST_CONTACT", "")
WAYPOST_OFFLINE = env.bool("WAYPOST_OFFLINE", False)

# Django

INSTALLED_APPS = [
    "wiki.site",
    "wiki",
    "wiki.messaging",
    "wiki.credits",
    "jobrunner",
    "recommender",
    "recommender.contrib.wiki",
    "media_jobs",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "ninja",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
_optional = ("wiki.messaging", "wiki.credits", "recommender", "media_jobs")
_without = parsed("WAYPOST_WITHOUT", some_of(*_optional), "", f"some of {','.join(_optional)}")
INSTALLED_APPS = [app for app in INSTALLED_APPS if app not in _without and app.partition(".")[0] not in _without]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "wiki.site.middleware.compress_static",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "wiki.site.middleware.safe_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "wiki.accounts.middleware.personal_locale",
    "wiki.site.middleware.limit_bodies",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "wiki.site.refusals.explain_refusals",
    "allauth.account.middleware.AccountMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [WAYPOST_DATA / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
ROOT_URLCONF = "wiki.site.urls"
WSGI_APPLICATION = "wiki.site.wsgi.application"
LANGUAGE_CODE = env.str("WAYPOST_LANGUAGE", "en")
TIME_ZONE = parsed("WAYPOST_TIME_ZONE", ZoneInfo, "UTC", "Europe/Berlin").key
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024  # The largest page, URL-encoded, must reach its form's own check.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}

# Files

WAYPOST_MAX_UPLOAD_BYTES = parsed("WAYPOST_MAX_UPLOAD_MB", megabytes, "16384")
WAYPOST_GROUP_QUOTA_BYTES = parsed("WAYPOST_GROUP_QUOTA_MB", megabytes, "102400")
WAYPOST_RATES = parsed("WAYPOST_RATES", amounts, "", "post=500,upload=100")
FILE_UPLOAD_TEMP_DIR = WAYPOST_DATA / ".uploads"  # The system's temporary folder may be small, or in memory.
FILE_UPLOAD_TEMP_DIR.mkdir(exist_ok=True)
WAYPOST_CONVERSION_CACHE_BYTES = parsed("WAYPOST_CONVERSION_CACHE_MB", megabytes, "4096")
WAYPOST_MOUNT_ROOTS = env.list("WAYPOST_MOUNT_ROOTS", default=[])
WAYPOST_ACCEL_PREFIX = env.str("WAYPOST_ACCEL_PREFIX", "")

# Database

if _database_url := env.str("DATABASE_URL", ""):
    _database = env.db_url_config(_database_url)
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": WAYPOST_DATA / "waypost.sqlite3"}
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": WAYPOST_DATA / "cache",
        "OPTIONS": {"MAX_ENTRIES": 5000},
    }
}

RECOMMENDER_HISTORY_DAYS = parsed("WAYPOST_HISTORY_DAYS", amount, "365")
RECOMMENDER_METHOD = env.str("WAYPOST_RECOMMENDER_METHOD", "").lower() or "blend"

# Celery

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object]
CELERY_BROKER_URL = env.str("BROKER_URL", "") or "folder://localhost"
if CELERY_BROKER_URL.startswith("folder:"):
    CELERY_BROKER_TRANSPORT = "wiki.site.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(WAYPOST_DATA / "queue")}
else:  # A request does not wait for a broker that is down, as the next tick finds its work.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 5}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "quick"
CELERY_TASK_ROUTES = {"jobrunner.perform": {"queue": "heavy"}, "*.heavy.*": {"queue": "heavy"}}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # In memory: the database knows when each job last ran.
CELERY_BEAT_SCHEDULE = {"waypost": {"task": "jobrunner.tick", "schedule": Every(4), "options": {"expires": 60}}}

# Accounts and mail

AUTHENTICATION_BACKENDS = ["wiki.site.adapter.Backend"]
SESSION_ENGINE = "wiki.site.sessions"
PASSWORD_HASHERS = [*global_settings.PASSWORD_HASHERS, "wiki.transfer.yioop.passwords.YioopPasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "wiki:home"
ACCOUNT_ADAPTER = "wiki.site.adapter.AccountAdapter"
ACCOUNT_FORMS = {"login": "wiki.site.forms.SignInForm", "reset_password": "wiki.site.forms.ResetForm"}
ACCOUNT_PREVENT_ENUMERATION = (
    "strict"  # Lets accounts share an address, which the adapter allows until it is confirmed.
)
ACCOUNT_USERNAME_VALIDATORS = "wiki.site.adapter.USERNAME_VALIDATORS"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
MFA_TOTP_ISSUER = _url.hostname or "Waypost"
MFA_ALLOW_UNVERIFIED_EMAIL = True  # A site without mail can verify none.
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""

if _issuer := env.str("OIDC_ISSUER", ""):
    INSTALLED_APPS += ["allauth.socialaccount.providers.openid_connect"]
    SOCIALACCOUNT_ADAPTER = "wiki.site.single_sign_on.SocialAccountAdapter"
    _provider = {
        "provider_id": "sso",
        "name": env.str("OIDC_NAME", "Single sign-on"),
        "client_id": env.str("OIDC_CLIENT_ID"),
        "secret": env.str("OIDC_CLIENT_SECRET"),
        "settings": {"server_url": _issuer.rstrip("/")},
    }
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"OAUTH_PKCE_ENABLED": True, "APPS": [_provider]}}
    WAYPOST_OIDC_ADMITS_ALL = env.bool("OIDC_ADMITS_ALL", False)

WAYPOST_SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
WAYPOST_ADDRESS_OF = "wiki.site.addresses.confirmed_address"
vars().update(parsed("EMAIL_URL", mail_settings, "dummymail://", "smtp+tls://user:password@mail.example.org:587"))
if not WAYPOST_SENDS_MAIL:
    SILENCED_SYSTEM_CHECKS += ["mail.E001"]  # A site may do without mail.
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", f"waypost@{_url.hostname or 'localhost'}")
ACCOUNT_EMAIL_VERIFICATION = "optional" if WAYPOST_SENDS_MAIL else "none"

# Credits

STRIPE_SECRET_KEY = env.str("STRIPE_SECRET_KEY", "")
STRIPE_WEBHOOK_SECRET = env.str("STRIPE_WEBHOOK_SECRET", "")
STRIPE_API_BASE = env.str("STRIPE_API_BASE", "")
WAYPOST_CREDIT_HOLD_DAYS = parsed("WAYPOST_CREDIT_HOLD_DAYS", amount, "120")
