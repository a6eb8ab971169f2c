"""AsciiMath, which Yioop's markup uses, rewritten as LaTeX. The grammar is at asciimath.org."""

import re
from collections import deque
from typing import NamedTuple

DEEPEST = 30
WORDS = """alpha beta gamma Gamma delta Delta epsilon varepsilon zeta eta theta Theta vartheta iota kappa lambda Lambda
mu nu xi Xi pi Pi rho sigma Sigma tau upsilon phi Phi varphi chi psi Psi omega Omega sum prod int oint in notin aleph
sin cos tan sec csc cot sinh cosh tanh arcsin arccos arctan exp log ln det dim gcd lim min max quad cdots vdots ddots
times div le ge ne to infty partial nabla subset cup cap forall exists approx equiv pm cdot"""
SYMBOLS = {word: f"\\{word}" for word in WORDS.split()} | {
    "*": "⋅", "**": "∗", "***": "⋆", "//": "/", "xx": "×", "-:": "÷", "@": "∘", "o+": "⊕", "ox": "⊗", "o.": "⊙",
    "^^": "∧", "vv": "∨", "nn": "∩", "uu": "∪", "nnn": r"\bigcap", "uuu": r"\bigcup", "!=": "≠", "<=": "≤", ">=": "≥",
    "!in": "∉", "sub": "⊂", "sup": "⊃", "sube": "⊆", "supe": "⊇", "-=": "≡", "~=": "≅", "~~": "≈", "prop": "∝",
    "not": "¬", "=>": "⇒", "<=>": "⇔", "AA": "∀", "EE": "∃", "del": "∂", "grad": "∇", "+-": "±", "O/": "∅", "oo": "∞",
    "...": "…", ":.": "∴", "/_": "∠", "|__": "⌊", "__|": "⌋", "|~": "⌈", "~|": "⌉", "CC": "ℂ", "NN": "ℕ", "QQ": "ℚ",
    "RR": "ℝ", "ZZ": "ℤ", "->": "→", "|->": "↦", "rarr": "→", "larr": "←", "harr": "↔", "uarr": "↑", "darr": "↓",
    "and": r"\text{ and }", "or": r"\text{ or }", "if": r"\text{ if }", "mod": r"\bmod", "\\": r"\ ", "~": r"\sim",
    "%": r"\%", "#": r"\#", "&": r"\&", "$": r"\$", "_": r"\_", "^": "∧", "}": r"\}", ":}": "", ":)": "⟩",
}  # fmt: skip
UNARY = {
    "sqrt": r"\sqrt{%s}", "hat": r"\hat{%s}", "bar": r"\overline{%s}", "vec": r"\vec{%s}", "dot": r"\dot{%s}",
    "ddot": r"\ddot{%s}", "ul": r"\underline{%s}", "bb": r"\mathbf{%s}", "bbb": r"\mathbb{%s}", "cc": r"\mathcal{%s}",
    "abs": r"\left|%s\right|", "floor": r"\lfloor %s\rfloor", "ceil": r"\lceil %s\rceil", "norm": r"\|%s\|",
}  # fmt: skip
BINARY = {"frac": r"\frac{%s}{%s}", "root": r"\sqrt[%s]{%s}", "stackrel": r"\overset{%s}{%s}"}
OPENING = {"(": "(", "[": "[", "{": r"\{", "(:": r"\langle", "{:": "."}
CLOSING = {")": ")", "]": "]", "}": r"\}", ":)": r"\rangle", ":}": "."}
NAMES = "|".join(map(re.escape, sorted([*SYMBOLS, *UNARY, *BINARY, *OPENING], key=len, reverse=True)))
TOKEN = re.compile(rf'"[^"]*+"|(?:text|mbox)[({{][^)}}]*+[)}}]|\\?(?:{NAMES})|\d++(?:\.\d++)?|\S')


class Term(NamedTuple):
    latex: str
    inside: tuple["Term", ...] | None = None  # What a pair of brackets holds.

    @property
    def bare(self) -> str:
        return self.latex if self.inside is None else _joined(self.inside)


def to_latex(formula: str) -> str:
    tokens = deque(token.removeprefix("\\") or token for token in TOKEN.findall(formula))
    return _joined(_sequence(tokens, 0))


def _joined(terms: tuple[Term, ...]) -> str:
    return " ".join(term.latex for term in terms)


def _sequence(tokens: deque[str], depth: int) -> tuple[Term, ...]:
    terms = []
    while tokens and not (depth and tokens[0] in CLOSING):
        term = _scripted(tokens, depth)
        if _take(tokens, "/"):
            term = Term(BINARY["frac"] % (term.bare, _scripted(tokens, depth).bare))
        terms.append(term)
    return tuple(terms)


def _scripted(tokens: deque[str], depth: int) -> Term:
    term = _simple(tokens, depth)
    for mark in "_^":
        if _take(tokens, mark):
            sign = "-" if _take(tokens, "-") else ""
            term = Term(f"{term.latex}{mark}{{{sign}{_simple(tokens, depth).bare}}}")
    return term


def _simple(tokens: deque[str], depth: int) -> Term:
    token = tokens.popleft() if tokens else ""
    if len(token) > 1 and token.startswith(('"', "text", "mbox")):
        return Term(r"\text{" + re.sub(r"[\\{}$%#&_^~]", " ", token[1 if token[0] == '"' else 5 : -1]) + "}")
    if depth < DEEPEST and token in OPENING:
        inside = _sequence(tokens, depth + 1)
        if not tokens:
            return Term(f"{OPENING[token].strip('.')} {_joined(inside)}")
        body = _matrix(inside) or _joined(inside)
        return Term(rf"\left{OPENING[token]} {body} \right{CLOSING[tokens.popleft()]}", inside)
    if depth < DEEPEST and (layout := UNARY.get(token) or BINARY.get(token)):
        return Term(layout % tuple(_simple(tokens, depth + 1).bare for _ in range(layout.count("%s"))))
    return Term(SYMBOLS.get(token) or OPENING.get(token) or token)


def _take(tokens: deque[str], token: str) -> bool:
    return bool(tokens and tokens[0] == token and tokens.popleft())


def _matrix(terms: tuple[Term, ...]) -> str:
    """Bracketed rows with commas between them."""
    rows = [term.inside for term in terms[::2] if term.inside]
    if len(rows) < 2 or len(terms) != 2 * len(rows) - 1 or any(term.latex != "," for term in terms[1::2]):
        return ""
    lines = (" ".join("&" if cell.latex == "," else cell.latex for cell in row) for row in rows)
    return r"\begin{matrix}" + r" \\ ".join(lines) + r"\end{matrix}"
