from django.core.files.base import ContentFile

from tests.access.routes import EVERYONE, MEMBERS, OWNER, SECRET, Route
from wiki.threads import actions, moderation

POST = "thread.pk reply.number"
MERGE = {}  # It needs an id, and so is filled in with the world.


def furnish(world):
    file = ContentFile(SECRET.encode(), f"{SECRET}.txt")
    world.reply = actions.comment(world.member, world.thread, text=f"{SECRET} @outsider @banned @admin", files=[file])
    world.attachment = world.reply.attachments.get()
    moderation.report(world.owner, world.reply, reason=SECRET)
    MERGE["into"] = actions.start_thread(world.owner, world.group, title=SECRET, text=SECRET, tags=[SECRET]).pk


ROUTES = [
    Route("wiki:group_delete", OWNER, "group.slug"),
    Route("wiki:moderation", OWNER, "group.slug"),
    Route("wiki:thread_unread", MEMBERS, "thread.pk"),
    Route("wiki:thread_moderate", OWNER, "thread.pk", "post", {"action": "pin"}),
    Route("wiki:posts_since", MEMBERS, "thread.pk =0"),
    Route("wiki:post_edit", MEMBERS, POST),
    Route("wiki:post_delete", MEMBERS, POST, "post"),
    Route("wiki:post_vote", MEMBERS, POST, "post", {"value": 1}),
    Route("wiki:post_report", MEMBERS, POST),
    Route("wiki:post_dismiss", OWNER, POST, "post"),
    Route("wiki:threads", EVERYONE),
    Route("wiki:thread_move", OWNER, "thread.pk"),
    Route("wiki:thread_merge", OWNER, "thread.pk"),
    Route("wiki:post_react", MEMBERS, POST),
    Route("wiki:post_answer", OWNER, POST, "post"),
    Route("wiki:post_make_page", MEMBERS, POST, "post"),
    Route("wiki_api:react", MEMBERS, POST, "put", {"emoji": "👍"}),
    Route("wiki_api:mark_answer", OWNER, "thread.pk", "put", {"number": 1}),
    Route("wiki_api:set_thread_state", OWNER, "thread.pk", "put", {"pinned": True}),
    Route("wiki_api:delete_thread", OWNER, "thread.pk", "delete"),
    Route("wiki_api:move_thread", OWNER, "thread.pk", "post", {"group": "film-club"}),
    Route("wiki_api:merge_thread", OWNER, "thread.pk", "post", MERGE),
    Route("wiki_api:report_post", MEMBERS, POST, "post", {"reason": "Rude"}),
    Route("wiki_api:dismiss_reports", OWNER, POST, "delete"),
    Route("wiki_api:list_reports", OWNER, "group.slug"),
    Route("wiki:attachment", MEMBERS, "attachment.pk"),
    Route("wiki:page_discussion", MEMBERS, "group.slug page.slug"),
]
