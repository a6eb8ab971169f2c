from django.apps import AppConfig


class JobRunnerConfig(AppConfig):
    name = "jobrunner"
    default_auto_field = "django.db.models.BigAutoField"
