import pytest

from tests.media_jobs.library import Library


@pytest.fixture
def library(cast, stand_in):
    return Library(cast, stand_in)


@pytest.fixture
def film(library):
    return library.add("Metropolis (1927).mp4")
