from html import escape

from django.contrib.auth.hashers import BCryptPasswordHasher

BCRYPT_BYTES = 72


def matches(password: str, hashed: str) -> bool:
    """Yioop escapes a password as HTML before it hashes it."""
    import bcrypt

    escaped = escape(password).replace("&#x27;", "&#039;")
    try:
        return bcrypt.checkpw(escaped.encode()[:BCRYPT_BYTES], hashed.encode())
    except ValueError:
        return False


class YioopPasswordHasher(BCryptPasswordHasher):
    """Checks an imported password, which Django then stores in its own way. An empty one never matches."""

    algorithm = "yioop"

    def verify(self, password: str, encoded: str) -> bool:
        return bool(password) and matches(password, encoded.partition("$")[2])
