"""Formulas become MathML, which browsers set without any script."""

import re
import time
import unicodedata
from html import unescape
from xml.etree.ElementTree import tostring

import nh3

from wiki.markup import asciimath

FORMULA = re.compile(r'<span class="math math-(inline|display|ascii)">([^<]*+)</span>')
MACRO = re.compile(r"\\(?:[a-zA-Z]*(?:command|environment)|[egx]?def|let|Declare[a-zA-Z]*)(?![a-zA-Z])")
# The converter knows these environments only by another name.
ALIGNED = re.compile(r"\\(begin|end)\{(?:aligned|alignedat|eqnarray\*?)\}(?:\{\d+\})?")
GATHERED = re.compile(r"\\(begin|end)\{(?:gathered|gather\*?)\}")
LONGEST_FORMULA = 2000
SECONDS = 0.4  # For all of one text's formulas. Any further ones are shown as written.
TAGS = "math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose msub msup msubsup munder"
TAGS += " mover munderover mtable mtr mtd"
ATTRIBUTES = "display displaystyle scriptlevel mathvariant stretchy fence form accent movablelimits minsize maxsize"
ATTRIBUTES += " linethickness lspace rspace columnalign"

# The converter can also write links and styles.
_cleaner = nh3.Cleaner(tags=set(TAGS.split()), attributes={"*": set(ATTRIBUTES.split()), "mspace": {"width"}})


def typeset(html: str) -> str:
    deadline = time.thread_time() + SECONDS

    def formula(found: re.Match[str]) -> str:
        affordable = len(found[2]) <= LONGEST_FORMULA and time.thread_time() < deadline
        return (affordable and _mathml(found[1], unescape(found[2]))) or f"<code>{found[2]}</code>"

    return FORMULA.sub(formula, html)


def _mathml(kind: str, source: str) -> str:
    from latex2mathml.converter import convert_to_element

    latex = asciimath.to_latex(source) if kind == "ascii" else source
    if MACRO.search(latex):  # A few macros can expand without bound.
        return ""
    latex = GATHERED.sub(r"\\\1{matrix}", ALIGNED.sub(r"\\\1{align*}", latex))
    try:
        tree = convert_to_element(latex, display="block" if kind == "display" else "inline")
    except Exception:  # Its errors share no base class.
        return ""
    for node in tree.iter():
        node.text = unescape(node.text or "")  # It holds entities, but also a writer's own "<".
        if node.tag == "mi" and len(node.text) == 1 and unicodedata.category(node.text) == "Sm":
            node.tag = "mo"
    return _cleaner.clean(tostring(tree, encoding="unicode"))
