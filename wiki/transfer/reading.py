"""Opens each kind of export that becomes one group."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wiki.groups.models import PUBLIC_RULES, JoinRule
from wiki.transfer import confluence, exported, records
from wiki.transfer.archives import as_folder
from wiki.transfer.exporting import MANIFEST
from wiki.transfer.mediawiki import site as mediawiki
from wiki.transfer.report import Report
from wiki.transfer.vault import site as vault


@contextmanager
def markdown(source: Path, key: str, report: Report) -> Iterator[records.Site]:
    with as_folder(source) as top:
        yield _markdown_in(top, source, key, report)


@contextmanager
def any_export(source: Path, key: str, report: Report) -> Iterator[records.Site]:
    """Tell the kind of an uploaded file by its content."""
    if mediawiki.is_dump(source):
        with mediawiki.read(source, key, None, report) as site:
            yield site
        return
    with as_folder(source) as top:
        yield confluence.read(top, key, report) if confluence.is_export(top) else _markdown_in(top, source, key, report)


def named(site: records.Site, name: str, report: Report, *, public: bool) -> records.Site:
    """Give a site's groups the `name`, if there is one, and make them private unless they are to be `public`."""

    def settled(group: records.Group) -> records.Group:
        group.name = name[:100] or group.name
        if public != (group.join_rule in PUBLIC_RULES):
            if not public:
                report.note(group.name, "was public, and is private until its owner opens it")
            group.join_rule = JoinRule.REQUEST if public else JoinRule.INVITATION
        return group

    return site._replace(groups=map(settled, site.groups))


def _markdown_in(top: Path, source: Path, key: str, report: Report) -> records.Site:
    if (top / MANIFEST).is_file():
        return exported.read(top, key, report)
    return vault.read(top, key, (source.name if source.is_dir() else source.stem).removesuffix(".wiki"), report)
