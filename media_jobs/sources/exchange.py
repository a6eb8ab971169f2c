"""Sources as JSON: a list of objects whose keys are the editor's fields. API keys are read, and never written."""

import json
import re
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from media_jobs.sources.models import Source

FIELDS = [field.name for field in Source._meta.fields if field.editable and not field.primary_key]
LARGEST_FILE = 1024**2


def dump(sources: Iterable[Source]) -> str:
    rows = [{name: getattr(source, name) for name in FIELDS if name != "api_key"} for source in sources]
    return json.dumps(rows, indent=2, ensure_ascii=False)


def load(content: bytes) -> list[Source]:
    """Checked, and not saved."""
    if len(content) > LARGEST_FILE:
        raise ValidationError(_("A file of sources holds at most 1 MB."))
    try:
        rows = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValidationError(_("This is not JSON: %(why)s") % {"why": error}) from None
    return [_source(row, number) for number, row in enumerate(rows if isinstance(rows, list) else [rows], 1)]


def _source(row: object, number: int) -> Source:
    if not isinstance(row, dict):
        problems = [_("it is not an object")]
    elif unknown := [key for key, value in row.items() if key not in FIELDS or isinstance(value, list | dict)]:
        problems = [_("“%(field)s” is not a field, or holds more than one value") % {"field": key} for key in unknown]
    elif broken := [key for key, value in row.items() if re.search("[\0\ud800-\udfff]", str(value))]:
        problems = [_("“%(field)s” holds a character that cannot be stored") % {"field": key} for key in broken]
    else:
        given = {key: value.strip() if isinstance(value, str) else value for key, value in row.items()}
        source = Source(**{key: value for key, value in given.items() if value is not None})
        try:
            source.clean_fields()
            source.clean()
        except ValidationError as error:
            problems = [f"{field}: {' '.join(messages)}" for field, messages in error.message_dict.items()]
        except OverflowError:
            problems = [_("a number is too large")]
        else:
            return source
    raise ValidationError(_("Source %(number)s: %(problems)s") % {"number": number, "problems": "; ".join(problems)})
