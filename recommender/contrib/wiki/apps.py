from django.apps import AppConfig


class WikiRecommenderConfig(AppConfig):
    name = "recommender.contrib.wiki"
    label = "recommender_wiki"
    default_auto_field = "django.db.models.BigAutoField"
