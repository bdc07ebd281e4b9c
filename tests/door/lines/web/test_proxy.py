"""Real proxies: nginx as docs/server.md sets it up, and Traefik with TLS."""

import asyncio
import json
import re
import shutil
import socket
import tomllib
from contextlib import suppress

import aiohttp
import pytest

from tests.door.lines.threaded_server import eventually
from tests.door.lines.web.client import SocketClient, get
from tests.door.processes import ROOT, start

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TRAEFIK = shutil.which("traefik")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def example(language):
    section = (ROOT / "docs/server.md").read_text().partition("## The web port")[2]
    return re.search(f"```{language}\n(.*?)```", section, re.DOTALL)[1]


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_the_documented_proxy_works(site, tmp_path):
    settings = tomllib.loads(example("toml"))
    site = site(web_url=settings["web_url"])
    port = spare_port()
    paths = "".join(f"{kind}_temp_path {tmp_path};" for kind in TEMPORARY)
    location = example("nginx").replace(":8080", f":{site.port}")
    (tmp_path / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid {tmp_path}/pid; events {{}}
            http {{ access_log off; {paths} server {{ listen 127.0.0.1:{port}; {location} }} }}"""
    )
    with start([NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
        try:
            eventually(lambda: answers(port))
            for path in ("", "scores", "scores.json", "static/main.js"):
                assert get(port, f"/door/{path}").status == 200
            caller = SocketClient(
                port,
                "/door/",
                source="127.0.0.7",
                Origin="https://bbs.example.org",
                X_Forwarded_For="192.0.2.1",
            )
            caller.as_guest().close()
            site.server.logs("line=web:127.0.0.7")
        finally:
            nginx.kill()


@pytest.mark.skipif(not TRAEFIK, reason="traefik is not installed")
async def test_a_call_through_traefik_with_tls_is_private_and_the_callers_own(door, tmp_path):
    site, port = await door(), spare_port()
    router = {"rule": "PathPrefix(`/door`)", "service": "door", "middlewares": ["strip"], "tls": {}}
    service = {"loadBalancer": {"servers": [{"url": f"http://127.0.0.1:{site.port}"}]}}
    routes = {
        "routers": {"door": router},
        "middlewares": {"strip": {"stripPrefix": {"prefixes": ["/door"]}}},
        "services": {"door": service},
    }
    (tmp_path / "routes.yml").write_text(json.dumps({"http": routes}))
    command = [
        TRAEFIK,
        "--global.checkNewVersion=false",
        "--global.sendAnonymousUsage=false",
        f"--entryPoints.tls.address=127.0.0.1:{port}",
        f"--providers.file.filename={tmp_path / 'routes.yml'}",
    ]
    top = f"https://127.0.0.1:{port}"
    # Traefik makes up its own certificate, which nobody has signed.
    connector = aiohttp.TCPConnector(ssl=False, local_addr=("127.0.0.7", 0))
    with start(command) as traefik:
        try:
            async with aiohttp.ClientSession(connector=connector) as client, asyncio.timeout(20):
                while not await is_served(client, f"{top}/door/"):
                    await asyncio.sleep(0.05)
                headers = {"Origin": top, "X-Forwarded-For": "192.0.2.1"}
                async with client.ws_connect(f"{top}/door/", headers=headers) as page:
                    await page.receive()
                    (end,) = site.server.runtime.call_enders
        finally:
            traefik.kill()
    info = end.__self__.call.info
    assert (info.address, info.encrypted, info.is_local) == ("127.0.0.7", True, False)


async def is_served(client, url):
    with suppress(aiohttp.ClientError):
        return (await client.get(url)).ok
    return False
