from django.test import Client

from wiki.models import Page, Token


def test_every_body_has_an_example_and_the_one_that_changes_a_page_keeps_its_text(cast):
    api = Client(headers={"Authorization": f"Bearer {Token.issue(cast.owner, 'Test', 'write')}", "If-Match": "*"})
    description, examples = api.get("/api/openapi.json").json(), {}
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
                schema = description["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]]
                examples[method, path] = schema["examples"][0]
    page = api.post("/api/groups/film-club/pages", examples["post", "/api/groups/{slug}/pages"], "application/json")
    changed = api.patch(f"/api/pages/{page.json()['id']}", examples["patch", "/api/pages/{pk}"], "application/json")
    assert changed.json()["tags"] == ["rules"] and Page.objects.get().text == page.json()["text"] != ""
