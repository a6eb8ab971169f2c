"""Dates as publishers write them, which is seldom as RFC 822 or RFC 3339 asks."""

import re
from datetime import UTC, datetime
from time import struct_time

from dateutil import parser

# Hours ahead of UTC. A name with several meanings has that of RFC 822, or else its commonest.
ZONES_BY_OFFSET = {
    -10: "HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "MST PDT",
    -6: "CST MDT",
    -5: "EST CDT COT PET",
    -4: "AST EDT",
    -3.5: "NST",
    -3: "ADT ART BRT",
    -2.5: "NDT",
    0: "GMT UT UTC WET Z",
    1: "BST CET MET MEZ WAT WEST",
    2: "CAT CEST EET MEST MESZ SAST",
    3: "EAT EEST IDT MSK TRT",
    3.5: "IRST",
    4: "GST",
    5: "PKT",
    5.5: "IST",
    5.75: "NPT",
    7: "ICT WIB",
    8: "AWST HKT MYT PHT SGT WITA",
    9: "JST KST WIT",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
ZONES = {name: int(hours * 3600) for hours, names in ZONES_BY_OFFSET.items() for name in names.split()}
LONGEST_DATE = 100
NO_YEAR = datetime(1970, 1, 1, tzinfo=UTC)
# A weekday may be in any language, and dateutil would reverse the sign of "GMT+2", as POSIX does.
MISLEADING = re.compile(r"^[^\W\d]+\.?,|(?:GMT|UTC)(?=[+-]\d)")


def read_date(text: str) -> struct_time:
    """A date handler for feedparser. A time with no known zone is in UTC."""
    text = MISLEADING.sub("", text[:LONGEST_DATE]).strip()
    dotted = bool(re.match(r"\d\d?\.\d\d?\.", text))
    return parser.parse(text, default=NO_YEAR, dayfirst=dotted, tzinfos=_offset).astimezone(UTC).timetuple()


def _offset(name: str | None, offset: int | None) -> int:
    return ZONES.get(name or "", 0) if offset is None else offset
