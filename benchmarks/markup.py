"""Renders a full page of each hostile pattern in both formats, and prints the slowest."""

import sys
import time

from django.conf import settings

from wiki.markup import DIALECTS, render

SIZE = 512 * 1024
UNITS = [
    *"""[ [[ [[a]] [a]( *a *a* **a* > == |a ` `a` $a$ $ <b> <div> <table>x</table> < <!-- ''a ''a'' {{ {{a}} {{a & ' ![
    {{cite|a=b}} {{center|a}} ((resource: ((resource:a|b)) ((resource:a( ((resource-qr:a|b)) <nowiki> <pre> [^a]
    ((resource-bargraph:##(1,1)|b)) <math>a</math> http:// ![a](b) <blockquote> ©""".split(),  # noqa: SIM905
    *("- ", "- a\n", "# a\n", "=a=\n", "a\n\n", "{|\n", "{|\n|a\n|}\n", "http://a ", "[http://a ", "[^a]: b\n"),
    *("```c\n/*\n```\n", ";a:b\n", "*#*#*#*#*#*#a\n\n", "1. a\n\n", "<a ", "a\n"),
]
PAGES = {repr(unit): unit * (SIZE // len(unit)) for unit in UNITS} | {
    "one long row": "{|\n" + "|a" * (SIZE // 2),
    "a wide table": "|a" * 500 + "\n" + "|-" * 500 + "\n" + "a\n" * (SIZE // 2),
    "a long table": "a|b\n-|-\n" + "a|b\n" * (SIZE // 4),
    "different links": "".join(f"[[{number:x}]]" for number in range(SIZE // 8)),
    "deep formulas": ("$" + "{" * 990 + "}" * 990 + "$ `" + "(" * 1900 + "` ") * 130,
    "open brackets": ("$" + "(a^)" * 450 + "$ ") * 290,
    "code": ("```c\n" + ("a " * 190 + "\n") * 50 + "```\n") * 28,
}


def seconds(text: str, format: str) -> float:
    start = time.process_time()
    render(text[:SIZE], format=format, contents=True)
    return time.process_time() - start


if __name__ == "__main__":
    settings.configure(USE_I18N=False)
    times = sorted((seconds(text, format), format, name) for name, text in PAGES.items() for format in DIALECTS)
    for taken, format, name in times[-5:]:
        print(f"{taken:.2f} s  {format}  {name}")
    sys.exit(times[-1][0] >= 2)
