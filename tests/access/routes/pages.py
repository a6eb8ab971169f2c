from django.core.files.base import ContentFile

from tests.access.routes import EVERYONE, MEMBERS, OWNER, SECRET, SIGNED_IN, Route
from wiki.pages.actions import create_page, trash_page
from wiki.pages.staging import stage

PAGE = "group.slug page.slug"


def furnish(world):
    world.trashed_page = create_page(world.owner, world.group, title=f"Old {SECRET}")
    trash_page(world.owner, world.trashed_page)
    world.staged = stage(world.owner, ContentFile(SECRET.encode(), "draft.txt"))


ROUTES = [
    Route("wiki:page_diff", MEMBERS, f"{PAGE} =1"),
    Route("wiki:page_backlinks", MEMBERS, PAGE),
    Route("wiki:page_rename", MEMBERS, PAGE),
    Route("wiki:page_by_id", MEMBERS, "page.pk"),
    Route("wiki:page_move", MEMBERS, PAGE),
    Route("wiki:page_move_to_group", OWNER, PAGE),
    Route("wiki:page_arrange", MEMBERS, "group.slug page.pk", "post", {"step": "up"}),
    Route("wiki:page_branch", MEMBERS, "group.slug"),
    Route("wiki:page_print", MEMBERS, PAGE),
    Route("wiki:page_template", MEMBERS, PAGE, "post"),
    Route("wiki:page_trash", MEMBERS, PAGE, "post"),
    Route("wiki:group_front", OWNER, "group.slug"),
    Route("wiki:group_threads", MEMBERS, "group.slug"),
    Route("wiki:page_find", MEMBERS, "group.slug"),
    Route("wiki:recent_changes", MEMBERS, "group.slug"),
    Route("wiki:preview", MEMBERS, "group.slug", "post", {"text": "Hello"}),
    Route("wiki:editor_document", MEMBERS, "group.slug", "post", {"text": "Hello"}),
    Route("wiki:editor_library", EVERYONE, "=1"),
    Route("wiki:page_presence", MEMBERS, PAGE, "post"),
    Route("wiki:page_from_document", MEMBERS, "group.slug"),
    Route("wiki:diagram", SIGNED_IN, "=unsigned =eJwryEwFAAKKAT8="),
    Route("wiki:page_titles", MEMBERS, "group.slug"),
    Route("wiki:stage", MEMBERS, "group.slug", "post"),
    Route("wiki:staged", OWNER, "staged.token"),
    Route("wiki:post_preview", MEMBERS, "thread.pk =0", "post", {"text": "Hello"}),
    Route("wiki:trash", MEMBERS, "group.slug"),
    Route("wiki:trash_empty", OWNER, "group.slug", "post"),
    Route("wiki:trashed_page", MEMBERS, "group.slug trashed_page.pk", "post"),
]
