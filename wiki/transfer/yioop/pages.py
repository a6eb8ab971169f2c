import re
from collections.abc import Iterator

from wiki.markup.names import key_of
from wiki.pages.models import Format, Page
from wiki.transfer import records
from wiki.transfer.report import Report
from wiki.transfer.yioop import values
from wiki.transfer.yioop.database import Database, Row
from wiki.transfer.yioop.folders import Folders

KINDS = {"page_alias": Page.Kind.ALIAS, "media_list": Page.Kind.MEDIA_LIST, "presentation": Page.Kind.PRESENTATION}
FIELD = re.compile(r"\{\{(?:text|area|field)\|([^|{}]*+)[^{}]*+\}\}")
LOST_SETTINGS = ("title", "author", "robots", "description", "page_header", "page_footer", "alternative_path")
MAIN_LOCALE = "en-US"
HELP_GROUP = 3
# Yioop's own help pages use some HTML that its markup lacks.
HELP_HTML = {
    re.compile(r"\|(?=[^<>\n]{0,200}+</td>)"): "&#124;",
    re.compile(r"<b>([^<>\n]++)</b>"): r"'''\1'''",
    re.compile(r"^<table[^<>]*+>$", re.MULTILINE): '{| class="wikitable"',
    re.compile(r"^</table>$", re.MULTILINE): "|}",
    re.compile(r"^<tr><td>(.*?)</td><td>(.*)</td></tr>$", re.MULTILINE): r"|-\n|\1||\2",
    re.compile(r"^<th>(.*?)</th> <th>(.*)</th>$", re.MULTILINE): r"!\1!!\2",
}


class PageReader:
    def __init__(self, database: Database, folders: Folders, group: Row, report: Report) -> None:
        self.folders, self.report = folders, report
        self.group_id, self.group_name = group["GROUP_ID"], values.text(group["GROUP_NAME"])
        self.rows = list(database.rows("GROUP_PAGE", "WHERE GROUP_ID = ? ORDER BY ID", self.group_id))
        self.history = {
            row["ID"]: list(database.rows("GROUP_PAGE_HISTORY", "WHERE PAGE_ID = ? ORDER BY PUBDATE", row["ID"]))
            for row in self.rows
        }

    def pages(self) -> Iterator[records.Page]:
        """Of one title's translations, the English one keeps the title and the others add their locale."""
        locales: dict[str, str] = {}
        for row in sorted(self.rows, key=lambda row: (not row["PAGE"], row["LOCALE_TAG"] != MAIN_LOCALE)):
            title, locale = values.text(row["TITLE"]).replace("_", " "), values.text(row["LOCALE_TAG"])
            if locales.setdefault(key_of(title), locale) != locale:
                title = f"{title} ({locale})"
            yield self._page(row, title, locale.replace("_", "-"))

    def _page(self, row: Row, title: str, locale: str) -> records.Page:
        subject, history = f"{self.group_name} / {title}", self.history[row["ID"]]
        if not history:
            self.report.note(subject, "has no source in Yioop's history, so it is made from its HTML")
        settings, body = values.split_page((history or [row])[-1]["PAGE"])
        if lost := [f"{name}={settings[name]}" for name in LOST_SETTINGS if settings.get(name)]:
            self.report.note(subject, f"the settings {', '.join(lost)}")
        revisions = [self._revision(old, subject) for old in history] or [records.Revision(text=body)]
        return records.Page(
            key=str(row["ID"]),
            title=title,
            kind=KINDS.get(settings.get("page_type", ""), Page.Kind.STANDARD),
            language=locale,
            trashed=not row["PAGE"],
            revisions=revisions,
            files=self.folders.of_page(self.group_id, row["ID"], subject, revisions[-1].text),
        )

    def _revision(self, row: Row, subject: str) -> records.Revision:
        settings, body = values.split_page(row["PAGE"])
        kind = settings.get("page_type", "")
        if kind == "page_alias" and settings.get("page_alias"):
            body = f"[[{settings['page_alias']}]]\n\n{body}".strip()
        elif template := re.fullmatch(r"t(\d{1,18})", kind):
            body = self._filled_form(int(template[1]), body, subject)
        if self.group_id == HELP_GROUP:
            for html, markup in HELP_HTML.items():
                body = html.sub(markup, body.replace("\r\n", "\n"))
        return records.Revision(
            text=body,
            format=Format.WIKITEXT,
            author=str(row["EDITOR_ID"]),
            reason=values.text(row["EDIT_COMMENT"]),
            created=values.moment(row["PUBDATE"]),
        )

    def _filled_form(self, template: int, body: str, subject: str) -> str:
        try:
            fields = values.form_fields(body)
        except ValueError:
            self.report.note(subject, "its form cannot be read, and is kept as it was stored")
            return body
        self.report.note(subject, "was a form, and is now an ordinary page")
        layout = values.split_page(self.history[template][-1]["PAGE"])[1] if self.history.get(template) else ""
        placed = {key.strip() for key in FIELD.findall(layout)}
        others = "".join(f"\n;{key}: {value}" for key, value in fields.items() if key not in placed)
        return (FIELD.sub(lambda found: fields.get(found[1].strip(), ""), layout) + others).strip()
