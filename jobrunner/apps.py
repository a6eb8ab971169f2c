from django.apps import AppConfig


class JobRunnerConfig(AppConfig):
    name = "jobrunner"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from jobrunner import shards  # noqa: F401  Workers must know its task.
