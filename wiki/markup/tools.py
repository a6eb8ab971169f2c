"""The editor's tools. Each name is an icon in `page-icons.svg`, and a command in the editor's scripts."""

from django.utils.translation import gettext_lazy as _

LABELS = {
    "bold": _("Bold"),
    "italic": _("Italic"),
    "code": _("Code"),
    "link": _("Link"),
    "paragraph": _("Text"),
    "heading": _("Heading"),
    "subheading": _("Subheading"),
    "list": _("List"),
    "numbers": _("Numbered list"),
    "tasks": _("Tasks"),
    "quote": _("Quotation"),
    "callout": _("Callout"),
    "table": _("Table"),
    "codeBlock": _("Code block"),
    "maths": _("Formula"),
    "diagram": _("Diagram"),
    "rule": _("Divider"),
    "attach": _("Picture or file"),
}
ON_BAR = "bold italic code link heading subheading list numbers tasks quote callout table maths"
IN_MENU = "heading subheading list numbers tasks table attach callout quote codeBlock diagram maths rule link paragraph"

BAR = {name: LABELS[name] for name in ON_BAR.split()}
MENU = {name: LABELS[name] for name in IN_MENU.split()}
