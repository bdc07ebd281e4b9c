import shutil

import pytest

from door.lines.ssh import port
from door.lines.ssh.port import open_ssh
from tests.door.lines.ssh.client import SshClient


@pytest.fixture(scope="session", autouse=True)
def quick_rsa():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(port, "_RSA_BITS", 1024)
        yield


@pytest.fixture(scope="session")
def host_key_folder(tmp_path_factory, quick_rsa):
    folder = tmp_path_factory.mktemp("host keys")
    port.load_host_keys(folder)
    return folder


@pytest.fixture
def serve_ssh(serve, tmp_path, host_key_folder):
    """Starts a server, which also has `port`, and `ssh` to make a call."""
    shutil.copytree(host_key_folder, tmp_path / "data")
    clients = []

    def serve_ssh(**settings):
        server = serve(also=[open_ssh], **settings)
        server.port = server.server.ports[-1]

        def ssh(*arguments, **options):
            clients.append(SshClient(server.port, *arguments, **options))
            return clients[-1]

        server.ssh = ssh
        return server

    yield serve_ssh
    for client in clients:
        client.close()
