from django.core.files.base import ContentFile

from tests.access.routes import EVERYONE, MEMBERS, NOBODY, OWNER, SIGNED_IN, Route
from wiki.models import Resource, Token
from wiki.threads.actions import comment

POST = "thread.pk own_post.number"


def furnish(world):
    Token.issue(world.owner, "Script", "read")
    world.token = Token.objects.get()
    world.entry = world.page.resources.create(name="No file to move", kind=Resource.Kind.ENTRY)
    world.own_post = comment(world.member, world.thread, text="Mine")


ROUTES = [
    Route("wiki:your_data", SIGNED_IN),
    Route("wiki:tokens", SIGNED_IN),
    Route("wiki:token_revoke", OWNER, "token.pk", "post"),
    Route("wiki:changes_feed", EVERYONE),
    Route("wiki:group_changes_feed", MEMBERS, "group.slug"),
    Route("wiki:group_feed", MEMBERS, "group.slug"),
    Route("wiki:thread_feed", MEMBERS, "thread.pk"),
    Route("wiki_api:api-root", NOBODY),
    Route("no_such_api_call", NOBODY),
    Route("wiki_api:openapi-json", EVERYONE),
    Route("wiki_api:openapi-view", EVERYONE),
    Route("wiki_api:list_groups", EVERYONE),
    Route("wiki_api:create_group", SIGNED_IN, "", "post", {"name": "New"}),
    Route("wiki_api:get_group", MEMBERS, "group.slug"),
    Route("wiki_api:update_group", OWNER, "group.slug", "patch", {"name": "New"}),
    Route("wiki_api:join_group", MEMBERS, "group.slug", "put"),
    Route("wiki_api:leave_group", MEMBERS, "group.slug", "delete"),
    Route("wiki_api:list_threads", MEMBERS, "group.slug"),
    Route("wiki_api:start_thread", MEMBERS, "group.slug", "post", {"title": "New", "text": "New"}),
    Route("wiki_api:get_thread", MEMBERS, "thread.pk"),
    Route("wiki_api:list_posts", MEMBERS, "thread.pk"),
    Route("wiki_api:comment", MEMBERS, "thread.pk", "post", {"text": "New"}),
    Route("wiki_api:get_post", MEMBERS, POST),
    Route("wiki_api:edit_post", MEMBERS, POST, "patch", {"text": "New"}),
    Route("wiki_api:delete_post", MEMBERS, POST, "delete"),
    Route("wiki_api:vote", MEMBERS, POST, "put", {"value": 1}),
    Route("wiki_api:list_pages", MEMBERS, "group.slug"),
    Route("wiki_api:create_page", MEMBERS, "group.slug", "post", {"title": "New"}),
    Route("wiki_api:get_page", MEMBERS, "page.pk"),
    Route("wiki_api:edit_page", MEMBERS, "page.pk", "patch", {"text": "New"}),
    Route("wiki_api:trash_page", MEMBERS, "page.pk", "delete"),
    Route("wiki_api:list_revisions", MEMBERS, "page.pk"),
    Route("wiki_api:list_resources", MEMBERS, "page.pk"),
    Route("wiki_api:upload", MEMBERS, "page.pk", "post", {"file": ContentFile(b"", "new.txt")}, multipart=True),
    Route("wiki_api:get_resource", MEMBERS, "resource.pk"),
    Route("wiki_api:download", MEMBERS, "resource.pk"),
    Route("wiki_api:edit_resource", MEMBERS, "resource.pk", "patch", {"description": "New"}),
    Route("wiki_api:trash_resource", MEMBERS, "entry.pk", "delete"),
    Route("wiki_api:recommendations", EVERYONE),
    Route("wiki_api:list_impressions", EVERYONE),
    Route("wiki_api:log_impression", NOBODY, "", "post", {"kind": "thread", "id": 0}),
    Route("wiki_api:search", EVERYONE, data={"q": "thread"}),
]
