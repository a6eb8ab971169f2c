from tests.access.routes import MEMBERS, Route

PAGE = "group.slug page.slug"

ROUTES = [
    Route("wiki:page_diff", MEMBERS, f"{PAGE} =1"),
]
