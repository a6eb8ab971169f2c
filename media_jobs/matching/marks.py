"""The marks that people and programs put in a name beside its title."""

import re

YEAR = r"(?:1[89]\d\d|20[0-3]\d)"
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|【[^【】]*】")
SEASON_WORD = "seasons?|series|staffel|saison|temporada|stagione|seizoen|sezon|s[aäeæ]song?|kausi|сезон|시즌"
EPISODE_WORD = (
    "[eé]pis[oó]d(?:e|io)?|ep|folge|cap(?:[ií]tulo)?|puntata|aflevering|afl|avsnitt|afsnit|jakso|odc(?:inek)?|bölüm"
    "|серия|ova"
)
AFTER_ITS_NUMBER = "staffel|temporada|stagione|sezon|сезон|folge|puntata|bölüm|серия"
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
CHANNEL = (
    r"(?:bbc|itv|channel|film|sky|zdf|ard|das erste|arte|rtl|orf|france|tf|rai|npo|svt|nrk|abc|cbs|nbc|pbs|tcm)"
    r"(?: ?(?:\d|one|two|three|four))?(?: hd)?|[a-z\d]+ (?:hd|tv)|(?-i:[KW][A-Z]{2,3}DT\d?)"
)
EPISODE = re.compile(
    r"(?i)(?<![^\W_])(?:(?:se?(?=\d+ ?e)|s|t(?=\d+e))(?P<s1>\d{1,4})[ ._x-]*(?:ep?[ .]?(?P<e1>\d{1,4})|\b)"
    r"|(?P<s2>\d{1,2})x(?P<e2>\d{2,3})(?!\d)"
    rf"|(?:{SEASON_WORD})[ ._-]*(?P<s3>\d{{1,2}}\b|one|two|three|four|five)"
    rf"|(?:{EPISODE_WORD}|e(?=\d\d))[ ._-]*(?P<e3>\d{{1,4}})(?!\d)"
    rf"|{YEAR}[ .-][01]\d[ .-][0-3]\d\b|[0-3]\d[ .-][0-3]\d[ .-]{YEAR}\b"
    rf"|(?:\d{{1,3}}[.ªºa°]? ?(?:{AFTER_ITS_NUMBER})\b ?){{1,2}}(?![ .]*\d+\b)"
    r"|第?(?:(?P<s4>\d+)季|(?P<e4>\d+)[集話话화]|\d+期)"
    rf"|(?:{MONTH} \d\d?,|\d\d?(?:st|nd|rd|th)? {MONTH}) {YEAR}\b"
    r"|mini-?series|(?:the )?complete (?:series|seasons?|collection)|(?:\d(?:st|nd|rd|th)|second|third) season"
    r"|\d{1,2} ?of ?\d{1,2}\b)"
)
RELEASE_TAG = re.compile(
    r"(?i)\b(?:\d{3,4}[pi]|[48]k|uhd|hdr|blu-?ray|(?:bd|br|dvd|web|hd|tv|cd|vhs)-?rip|web-?dl|hdtv|dvd\d?"
    r"|remux|[xh] ?26[45]|hevc|xvid|divx|aac|ac3|dts|(?:hd)?cam$|telesync|dvdscr"
    r"|flac|mp3|\d+ ?kbps|lossless|\d?cd ?\d*|(?:dis[ck]|title) ?\d+|side [ab]$"
    r"|epub|mobi|pdf|e-?book|retail|audiobook"
    r"|(?:un)?abridged|unrated|remastered|extended(?: cut| edition)?$|(?:director'?s|final|theatrical|extended) cut"
    r"|(?:special|deluxe|extended|collector'?s|ultimate|anniversary|revised|first|second|third|fourth|fifth"
    r"|\d+(?:st|nd|rd|th)) ed(?:ition)?)\b"
)
DEBRIS = re.compile(
    r"(?i)^copy of |^\W*www\.\S+\.\w+\W+|^[\W_]*[a-z0-9]+\.(?:com|org|net|info|pub|io|cc|is|ru|tv|xyz|site)(?:_| - )"
    r"|^@[a-z0-9]+[_ -]+|(?: - copy| copy| \(\d\))+$|\u200b"
    r"|[ ,(-]+(?:read|narrated|translated) by [^-()]+\)?|(?-i:\.(?:en|eng|fr|de|es|kepub|mkv|avi|mp4))$"
    r"|^\w{0,12}?\d{4}-?\d\d-?\d\d[ _-]\d\d[.-]?\d\d(?:[.-]?\d\d)?[ _-]+"  # A recorder's channel and time.
    rf"(?:(?:{CHANNEL}) - )?|(?:_| - )(?:{CHANNEL})(?=[ _-]+{YEAR}[_.-]?\d\d)"
)
RUN_TOGETHER = re.compile(
    rf"(?<=[a-z])(?=[A-Z])|(?<=[a-z]{{2}})(?=\d)|(?<=[A-Z\d])(?=[A-Z][a-z]|S\d\dE)|(?<=\w)(?={YEAR}$)"
)
LEADING_NUMBER = re.compile(
    r"(?i)^(?:#|book |vol\.? ?|no\.? ?)?\d{1,3}(?:-\d\d)?(?P<mark>\s*[-.)]\s+|[-.](?=\D)|\s+)(?=\S)"
)
ISSUE_NUMBER = re.compile(
    r"(?i)[ ,-]+(?:#|(?:vol(?:ume)?|issue|tome|book|chapter|ch|[vtc])\.? ?#?|(?!(?:19|20)\d\d))\d+(?:[ .v-].*)?$"
)
TRACK_NUMBER = re.compile(r"(?i)[ ,-]+(?:(?:chapter|ch|part|pt|track)\.? ?\d+|0\d+)\b.*")
COUNTED = re.compile(r"[^\W\d]+\.? \d{1,2}\b")  # "Arc 2" and "Year 3", but also "Babylon 5".
DASH = re.compile(r"\s+[-–—~|•]+\s+|\s*--\s*|(?<=\w)- ")
