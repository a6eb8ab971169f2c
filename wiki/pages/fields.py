from typing import Any

from django.db import models


class DerivedField(models.CharField):
    """Holds what the model's `derive_<field name>()` returns. Unlike `save()`, it also works in `bulk_create`."""

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        value = getattr(model_instance, f"derive_{self.attname}")()[: self.max_length]
        setattr(model_instance, self.attname, value)
        return value
