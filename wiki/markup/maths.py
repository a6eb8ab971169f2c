"""Formulas become MathML, which browsers set without any script."""

import re
from html import unescape

from math_core import LatexError, LatexToMathML

from wiki.markup import asciimath

FORMULA = re.compile(r'<span class="math math-(inline|display|ascii)">([^<]*+)</span>')
INLINE_STYLE = re.compile(r' style="[^"<>]*+"')
LONGEST_FORMULA = 2000
BUDGET = 100_000  # Characters of formulas in one text. Any further ones are shown as written.
LEAST_COST = 20

_converter = LatexToMathML(max_expansions=20, fancy_error=False)


def typeset(html: str) -> str:
    budget = BUDGET

    def formula(found: re.Match[str]) -> str:
        nonlocal budget
        budget -= max(len(found[2]), LEAST_COST)
        if budget < 0 or len(found[2]) > LONGEST_FORMULA:
            return f"<code>{found[2]}</code>"
        latex = asciimath.to_latex(unescape(found[2])) if found[1] == "ascii" else unescape(found[2])
        try:
            return INLINE_STYLE.sub("", _converter.convert_with_local_state(latex, displaystyle=found[1] == "display"))
        except LatexError:
            return f"<code>{found[2]}</code>"

    return FORMULA.sub(formula, html)
