from django.db import migrations
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce


def bind_links(apps, schema_editor):
    """Bind each link to the page that it leads to now. Texts that embed files bind them when next rendered."""
    Page, FormerName, Post = (apps.get_model("wiki", name) for name in ("Page", "FormerName", "Post"))
    PageLink, PostLink = (apps.get_model("wiki", name) for name in ("PageLink", "PostLink"))
    for Link, Source, path in ((PageLink, Page, "group"), (PostLink, Post, "thread__group")):
        group = Subquery(Source._base_manager.filter(pk=OuterRef(OuterRef("source"))).values(path)[:1])
        present = Page._base_manager.filter(group=group, trashed=None, key=OuterRef("key"))
        former = FormerName.objects.filter(page__group=group, page__trashed=None, key=OuterRef("key")).order_by("-pk")
        Link.objects.update(target=Coalesce(Subquery(present.values("pk")[:1]), Subquery(former.values("page")[:1])))
    Page._base_manager.filter(pk__in=PageLink.objects.filter(embeds=True).values("source")).update(stale=F("stale") + 1)
    Post.objects.filter(pk__in=PostLink.objects.filter(embeds=True).values("source")).update(html="")


class Migration(migrations.Migration):
    dependencies = [("wiki", "0003_identity_and_deletion")]
    operations = [migrations.RunPython(bind_links, migrations.RunPython.noop)]
