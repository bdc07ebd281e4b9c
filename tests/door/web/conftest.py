import pytest

from door.web.port import open_web
from tests.door.lines.conftest import serve
from tests.door.web.client import Site

__all__ = ["serve"]


@pytest.fixture
def site(serve):
    """Starts a server with a web port."""
    sites = []

    def site(**settings):
        sites.append(Site(serve(also=[open_web], **settings)))
        return sites[-1]

    yield site
    for each in sites:
        each.close()
