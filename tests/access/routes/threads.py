from django.core.files.base import ContentFile

from tests.access.routes import MEMBERS, OWNER, SECRET, Route
from wiki.threads import actions, moderation

POST = "thread.pk reply.number"


def furnish(world):
    file = ContentFile(SECRET.encode(), f"{SECRET}.txt")
    world.reply = actions.comment(world.member, world.thread, text=f"{SECRET} @outsider @banned @admin", files=[file])
    world.attachment = world.reply.attachments.get()
    moderation.report(world.owner, world.reply, reason=SECRET)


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
    Route("wiki:attachment", MEMBERS, "attachment.pk"),
    Route("wiki:page_discussion", MEMBERS, "group.slug page.slug"),
]
