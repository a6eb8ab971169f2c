"""Yioop's encodings of single values."""

import base64
import re
from datetime import UTC, datetime
from urllib.parse import unquote_plus

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7

ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#039;": "'"}
ENTITY = re.compile("|".join(ENTITIES))
PHP_ITEM = re.compile(rb'\s*(?:s:(\d{1,9}):"|[idb]:([^;]{0,40});|N;)')


def text(stored: object) -> str:
    """Undoes Yioop's escaping and no more, so that `&copy=1` in an address survives."""
    plain = stored.decode(errors="replace") if isinstance(stored, bytes) else "" if stored is None else str(stored)
    return ENTITY.sub(lambda found: ENTITIES[found[0]], plain)


def number(stored: object) -> int:
    try:
        return int(float(str(stored)))
    except (ValueError, OverflowError):
        return 0


def moment(stored: object) -> datetime | None:
    seconds = number(stored)
    return datetime.fromtimestamp(seconds, UTC) if 0 < seconds < 2**35 else None


def split_page(stored: object) -> tuple[dict[str, str], str]:
    """A page's settings and its body."""
    head, mark, body = text(stored).partition("END_HEAD_VARS")
    if not mark:
        return {}, head
    entries = (line.partition("=") for line in head.splitlines())
    return {key.strip(): text(unquote_plus(value)).strip() for key, equals, value in entries if equals}, body


def form_fields(body: str) -> dict[str, str]:
    """Reads base64 of a flat PHP-serialized map. Raises ValueError for anything else."""
    data = base64.b64decode(body)
    if not (opening := re.match(rb"a:\d+:\{", data)):
        raise ValueError("not a map")
    items, position = [], opening.end()
    while found := PHP_ITEM.match(data, position):
        end = found.end() + int(found[1] or 0)
        items.append(text(data[found.end() : end] if found[1] else found[2]))
        position = end + len(b'";') if found[1] else end
    if data[position:].strip() != b"}":
        raise ValueError("not a flat map")
    return dict(zip(items[::2], items[1::2], strict=True))


def decrypt(stored: str, key: str) -> bytes:
    """Raises ValueError if the key is wrong."""
    data = base64.b64decode(stored)
    vector, ciphertext = data[:16], base64.b64decode(data[26:])
    cipher, padding = (
        Cipher(algorithms.AES(base64.b64decode(key)), modes.CBC(vector)).decryptor(),
        PKCS7(128).unpadder(),
    )
    return padding.update(cipher.update(ciphertext) + cipher.finalize()) + padding.finalize()
