from django.apps import AppConfig


class CreditsConfig(AppConfig):
    name = "wiki.credits"
    label = "wiki_credits"
    default_auto_field = "django.db.models.BigAutoField"
