"""Who may use each URL. Each module here has `ROUTES`, and may have `furnish(world)` to add the rows they need."""

from dataclasses import dataclass, field

SECRET = "zxqsecret"  # Everything in the private group has this in its name or text.

NOBODY = frozenset()
ADMINS = frozenset({"admin"})
OWNER = frozenset({"owner"})
MEMBERS = OWNER | {"member"}
SIGNED_IN = MEMBERS | {"outsider", "banned", "admin"}
EVERYONE = SIGNED_IN | {"visitor"}


@dataclass
class Route:
    """`arguments` names attributes of the world, such as "group.slug thread.pk"; "=x" is the value x itself."""

    name: str
    allowed: frozenset
    arguments: str = ""
    method: str = "get"
    data: dict = field(default_factory=dict)
    multipart: bool = False
