from django.db.models import QuerySet

from cookbook.models import Book, Recipe
from recommender.registry import Kind, register


@register
class Recipes(Kind):
    model = Recipe
    text_fields = ("title", "method")

    # The rest is needed only because some books are private.
    scope_field = "book"
    member_fields = ("user", "book")

    def public_scopes(self) -> QuerySet:
        return Book.objects.filter(public=True)

    def memberships(self) -> QuerySet:
        return Book.readers.through.objects.all()
