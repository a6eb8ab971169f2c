"""Inline styles cannot pass the Content-Security-Policy, so the common ones become classes from `content.css`."""

import re

COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "brown", "gray")
CLASS_OF = {
    **{f"text-align:{side}": f"align-{side}" for side in ("left", "center", "right")},
    **{f"color:{colour}": f"colour-{colour}" for colour in COLOURS},
    "color:grey": "colour-gray",
    "font-weight:bold": "bold",
    "font-style:italic": "italic",
}
OWN_CLASSES = re.compile(
    r"language-[\w+#.-]{1,30}|math(-inline|-display|-ascii)?|footnote-(reference|definition|definition-label)"
    r"|markdown-alert-(note|tip|important|warning|caution)|alert-title|tabbed"
    r"|indent-[1-5]|small-caps|notes|blank|page|search|wikitable"
)
LOOK = re.compile(r"""\s(style|align)=(?:"([^"]*+)"|'([^']*+)'|(\w++))""", re.IGNORECASE)


def is_allowed(name: str) -> bool:
    return name in CLASS_OF.values() or bool(OWN_CLASSES.fullmatch(name))


def as_classes(tag: str, name: str) -> str:
    rules = []
    for attribute, *values in LOOK.findall(tag):
        value = "".join(values).replace(" ", "").lower()
        rules += value.split(";") if attribute.lower() == "style" else [f"text-align:{value}"]
    classes = " ".join(CLASS_OF[rule] for rule in rules if rule in CLASS_OF)
    return f'<{name} class="{classes}"{tag[len(name) + 1 :]}' if classes else tag
