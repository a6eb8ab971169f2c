from typing import Any

from django.core import checks

from recommender import conf
from recommender.experiments.models import METHOD_NAMES


@checks.register("waypost")
def known_method(**kwargs: Any) -> list[checks.CheckMessage]:
    if conf.method() in METHOD_NAMES:
        return []
    message = f"RECOMMENDER_METHOD is {conf.method()!r}, which is not one of {', '.join(METHOD_NAMES)}."
    return [checks.Error(message, id="recommender.E001")]
