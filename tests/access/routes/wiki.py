from django.core.files.base import ContentFile

from tests.access.routes import ADMINS, EVERYONE, MEMBERS, OWNER, SECRET, SIGNED_IN, Route
from wiki.pages.actions import create_page
from wiki.resources.actions import describe, upload
from wiki.threads.actions import start_thread

PAGE = "group.slug page.slug"


def furnish(world):
    world.thread = start_thread(world.owner, world.group, title=f"{SECRET} thread", text=f"{SECRET} post")
    world.page = create_page(world.owner, world.group, title=f"Page of {SECRET}", text=f"{SECRET} text")
    world.page.slug = "page"
    world.page.save()
    world.resource = upload(world.owner, world.page, "", ContentFile(SECRET.encode(), f"{SECRET}.txt"))
    describe(world.owner, world.resource, f"{SECRET} description")


ROUTES = [
    Route("wiki:home", EVERYONE),
    Route("wiki:site_settings", ADMINS),
    Route("wiki:jobs", ADMINS),
    Route("wiki:run_job", ADMINS, "=recommend", "post"),
    Route("wiki:groups", EVERYONE),
    Route("wiki:group_create", SIGNED_IN),
    Route("wiki:group_door", MEMBERS, "group.join_token"),
    Route("wiki:group", MEMBERS, "group.slug"),
    Route("wiki:group_edit", OWNER, "group.slug"),
    Route("wiki:group_members", MEMBERS, "group.slug"),
    Route("wiki:group_join", MEMBERS, "group.slug", "post"),
    Route("wiki:group_leave", MEMBERS, "group.slug", "post"),
    Route("wiki:thread_start", MEMBERS, "group.slug"),
    Route("wiki:thread", MEMBERS, "thread.pk"),
    Route("wiki:thread_comment", MEMBERS, "thread.pk", "post", {"text": "Hello"}),
    Route("wiki:pages", MEMBERS, "group.slug"),
    Route("wiki:page_create", MEMBERS, "group.slug"),
    Route("wiki:page", MEMBERS, PAGE),
    Route("wiki:page_edit", MEMBERS, PAGE),
    Route("wiki:page_history", MEMBERS, PAGE),
    Route("wiki:page_revision", MEMBERS, f"{PAGE} =1"),
    Route("wiki:page_revert", MEMBERS, f"{PAGE} =1", "post"),
    Route("wiki:files", MEMBERS, PAGE),
    Route("wiki:upload", MEMBERS, PAGE, "post"),
    Route("wiki:folder_create", MEMBERS, PAGE, "post", {"name": "New"}),
    Route("wiki:resource", MEMBERS, "resource.pk"),
    Route("wiki:resource_file", MEMBERS, "resource.pk"),
    Route("wiki:resource_describe", MEMBERS, "resource.pk"),
]
