from django.apps import AppConfig


class MessagingConfig(AppConfig):
    name = "wiki.messaging"
    label = "wiki_messaging"
    default_auto_field = "django.db.models.BigAutoField"
