import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wiki.site.settings")
# Django's checks run once, in `serve`, and not again in each worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "true")

app = Celery("waypost")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks()
