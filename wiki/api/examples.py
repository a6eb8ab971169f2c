"""Examples for the API's reference. Without them, Swagger makes up text, and sends every field's default."""

from typing import Any

# A change names only what it changes, as "Try it out" sends the example as it stands.
BODIES = {
    "GroupIn": {"name": "Film Club", "description": "What we watch on Fridays."},
    "GroupChange": {"description": "What we watch on Saturdays."},
    "PageIn": {"title": "House rules", "text": "Be kind, and mark **spoilers**."},
    "PageChange": {"tags": ["rules"], "reason": "Add a tag"},
    "ThreadIn": {"title": "What next?", "text": "I vote for *Metropolis*."},
    "PostIn": {"text": "So do I."},
    "PostChange": {"text": "So do I, if it is the restored cut."},
    "ResourceChange": {"description": "The restored cut of 2010."},
    "VoteIn": {"value": 1},
    "ReactionIn": {"emoji": "👍"},
    "AnswerIn": {"number": 1},
    "ThreadState": {"pinned": True},
    "MoveIn": {"group": "film-club"},
    "MergeIn": {"into": 2},
    "ReportIn": {"reason": "It gives away the ending."},
    "DecisionIn": {"username": "ada", "action": "admit"},
    "InvitationIn": {"uses": 20, "days": 7},
    "View": {"kind": "thread", "id": 1},
}
TEXTS = {"q": "metropolis", "name": "Film Club", "description": "What we watch on Fridays.", "text": "So do I."}


def add_examples(description: dict[str, Any]) -> None:
    for name, schema in description["components"]["schemas"].items():
        if name in BODIES:
            schema["examples"] = [BODIES[name]]
        for field, field_schema in schema.get("properties", {}).items():
            _add_text(field, field_schema)
            if name.endswith("Change"):  # A field that is left out keeps its value.
                field_schema.pop("default", None)
    for operations in description["paths"].values():
        for operation in operations.values():
            for parameter in operation.get("parameters", ()):
                _add_text(parameter["name"], parameter["schema"])
            for form in operation.get("requestBody", {}).get("content", {}).values():
                for field, field_schema in form["schema"].get("properties", {}).items():
                    _add_text(field, field_schema)


def _add_text(name: str, schema: dict[str, Any]) -> None:
    """Swagger would fill a text that has a pattern with random characters."""
    if "pattern" in schema:
        schema.setdefault("examples", [TEXTS.get(name, "")])
