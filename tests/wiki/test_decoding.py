import os
import time

import pytest

from wiki.core.decoding import MOST_MEMORY, Undecodable, in_child


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ((os.abort,), "crashed"),
        ((time.sleep, 30), "more than 1 seconds"),
        ((bytearray, MOST_MEMORY), "MemoryError"),
        ((int, "x"), "ValueError"),
    ],
)
def test_a_failing_decoder_costs_only_its_own_file(call, reason):
    with pytest.raises(Undecodable, match=reason):
        in_child(*call, seconds=1 if call[0] is time.sleep else 30)
    assert in_child(int, "7") == 7


def test_one_child_serves_call_after_call():
    assert in_child(os.getpid) == in_child(os.getpid) != os.getpid()
