"""The configuration in docs/web.md, under real nginx."""

import re
import shutil
import socket
import tomllib

import pytest

from tests.door.lines.threaded_server import eventually
from tests.door.lines.web.client import SocketClient, get
from tests.door.processes import ROOT, start

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def example(language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs/web.md").read_text(), re.DOTALL)[1]


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_the_documented_proxy_works(site, tmp_path):
    settings = tomllib.loads(example("toml"))
    site = site(web_url=settings["web_url"], web_proxies=settings["web_proxies"])
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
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
