import pytest

from tests.door.lines.threaded_server import open_web
from tests.door.lines.web.client import Site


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
