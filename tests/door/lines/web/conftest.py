import logging

import pytest

from door.app import APP
from door.lines.server import Server, open_telnet
from door.session.call_info import CallInfo
from tests.door.lines.threaded_server import open_web
from tests.door.lines.web.client import AsyncSite, Site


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


@pytest.fixture
async def door(sample, caplog):
    """Starts a server with telnet and a web port in the test's own event loop."""
    caplog.set_level(logging.INFO, "rampdoor")
    doors = []

    async def door(drop_file=None, **settings):
        sample.data.settings = sample.data.settings._replace(port=0, **settings)
        server = Server(sample.for_a_server(), APP, CallInfo("telnet", encoding="cp437"))
        await open_telnet(server, drop_file)
        await open_web(server)
        doors.append(AsyncSite(server))
        return doors[-1]

    yield door
    for each in doors:
        await each.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]
