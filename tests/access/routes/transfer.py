from tests.access.routes import OWNER, Route

ROUTES = [Route("wiki:group_export", OWNER, "group.slug", "post")]
