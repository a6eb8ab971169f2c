from types import SimpleNamespace

import hypothesis
import pytest
from django.contrib.auth.models import AnonymousUser, User
from django.core.cache import cache
from django.test import Client

from precompiled import Query
from tests.support import SHARED, plain_orm
from tests.support.browser import Browser
from tests.support.live import LiveSite
from tests.support.report import UiReport
from tests.support.servers import Postgres, Redis
from tests.support.stand_in import StandIn
from wiki.groups import actions as groups

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis.settings.load_profile("seeded")
Query.rows = plain_orm.compared_rows


def pytest_addoption(parser):
    parser.addoption("--ui-report", metavar="FOLDER", help="try each browser and size, and write a report there")


def pytest_collection_modifyitems(items):
    for item in items:
        if "live_site" in item.fixturenames or hasattr(item.module, "LiveSite"):
            item.add_marker("live")
    slow = {item.path for item in items if item.get_closest_marker("live")}
    items.sort(key=lambda item: item.path not in slow)  # Started last, one would leave the other workers idle.


def pytest_configure(config):
    if folder := config.getoption("ui_report"):
        config.pluginmanager.register(UiReport(folder))


@pytest.fixture(scope="module")
def way(request):
    """The browser and the size of its window."""
    Browser.way = getattr(request, "param", Browser.way)


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.WAYPOST_DATA = tmp_path / "data"
    cache.clear()


@pytest.fixture
def cast(db):
    """A private group, and one person in each relation to it."""
    people = {name: User.objects.create_user(name, password=name) for name in ("owner", "member", "outsider", "banned")}
    cast = SimpleNamespace(
        **people, admin=User.objects.create_superuser("admin", password="admin"), visitor=AnonymousUser()
    )
    cast.group = groups.create_group(cast.owner, name="Film Club", slug="film-club")
    groups.admit(cast.owner, cast.group, cast.member)
    groups.join(cast.member, cast.group)
    groups.ban(cast.owner, cast.group, cast.banned)
    return cast


@pytest.fixture
def as_():
    """`as_(user)` is a client signed in as that user."""

    def client_of(user):
        client = Client()
        if user.is_authenticated:
            client.force_login(user)
        return client

    return client_of


@pytest.fixture(scope="session")
def shared():
    if not SHARED.exists():
        pytest.skip("needs the third-party data in ../shared")
    return SHARED


@pytest.fixture
def stand_in():
    with StandIn() as server:
        yield server


@pytest.fixture(scope="module")
def live_site(tmp_path_factory, way):
    """`waypost serve`, with its workers and beat, on an empty data folder."""
    with LiveSite(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def browser(way):
    with Browser() as browser:
        yield browser


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture
def redis_url():
    with Redis() as server:
        yield server.url
