import atexit
import os
import shutil
import tempfile

os.environ["WAYPOST_DATA"] = tempfile.mkdtemp(prefix="waypost-test-")
os.environ["WAYPOST_OFFLINE"] = "1"  # Live sites inherit it: no test reaches an outside service.
atexit.register(shutil.rmtree, os.environ["WAYPOST_DATA"], ignore_errors=True)

from wiki.site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "wiki.transfer.yioop.passwords.YioopPasswordHasher",
]
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
WHITENOISE_AUTOREFRESH = True
