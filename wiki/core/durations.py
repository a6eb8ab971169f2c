from datetime import UTC, datetime, timedelta

from django.utils.timesince import timeuntil

START = datetime(2001, 4, 1, tzinfo=UTC)  # Of a month of 30 days, so that 30 days read as a month.


def in_words(duration: timedelta) -> str:
    return timeuntil(START + duration, START)
