from tests.access.routes import ADMINS, EVERYONE, MEMBERS, NOBODY, OWNER, SIGNED_IN, Route
from wiki.groups.invitations import invite
from wiki.models import Profile


def furnish(world):
    Profile.objects.create(user=world.owner, name="Olga").set_picture(b"picture")
    world.group.set_picture(b"picture")
    invite(world.owner, groups=[world.group])
    world.group_invitation = world.group.invitations.get()


ROUTES = [
    Route("wiki:sitemap", EVERYONE),
    Route("wiki:sitemap_part", EVERYONE, "=threads =0"),
    Route("robots", EVERYONE),
    Route("overview", ADMINS),
    Route("check_mail", ADMINS, "", "post"),
    Route("wiki:icon", EVERYONE),
    Route("wiki:manifest", EVERYONE),
    Route("wiki:theme", EVERYONE, "=aa3300"),
    Route("wiki:profile", SIGNED_IN, "owner.username"),
    Route("wiki:profile_picture", SIGNED_IN, "owner.username"),
    Route("wiki:profile_edit", SIGNED_IN),
    Route("wiki:bookmarks", SIGNED_IN),
    Route("wiki:bookmark", MEMBERS, "=thread thread.pk", "post", {"on": ""}),
    Route("wiki:group_picture", MEMBERS, "group.pk"),
    Route("wiki:group_change_picture", OWNER, "group.slug", "post"),
    Route("wiki:group_invite", OWNER, "group.slug"),
    Route("wiki:group_withdraw_invitation", OWNER, "group.slug group_invitation.pk", "post"),
    Route("wiki:invitation", NOBODY, "=guessed"),
    Route("wiki:mentionable", MEMBERS, "group.slug"),
    Route("wiki_api:list_members", MEMBERS, "group.slug"),
    Route("wiki_api:decide_on_member", OWNER, "group.slug", "post", {"username": "member", "action": "ban"}),
    Route("wiki_api:invite_by_link", OWNER, "group.slug", "post", {"uses": 5}),
    Route("wiki_api:list_invitations", OWNER, "group.slug"),
    Route("wiki_api:withdraw_invitation", OWNER, "group.slug group_invitation.pk", "delete"),
    Route("wiki_api:list_log", OWNER, "group.slug"),
]
