import atexit
import os
import shutil
import tempfile

from tests.support.servers import Postgres

os.environ["WAYPOST_DATA"] = tempfile.mkdtemp(prefix="waypost-test-")
os.environ["WAYPOST_OFFLINE"] = "1"  # Live sites inherit it: no test reaches an outside service.
atexit.register(shutil.rmtree, os.environ["WAYPOST_DATA"], ignore_errors=True)
if os.environ.get("WAYPOST_TEST_POSTGRES"):
    server = Postgres().__enter__()
    atexit.register(server.__exit__)
    os.environ["DATABASE_URL"] = server.new_database()

from wiki.site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "wiki.transfer.yioop.passwords.YioopPasswordHasher",
]
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
WHITENOISE_AUTOREFRESH = True
