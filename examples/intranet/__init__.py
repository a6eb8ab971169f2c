from celery import Celery

celery = Celery("intranet")
celery.config_from_object("django.conf:settings", namespace="CELERY")
celery.autodiscover_tasks()
