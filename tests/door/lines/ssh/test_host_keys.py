import os
import shutil
import stat
from zipfile import ZipFile

import pytest

from door.board.errors import RampdoorError
from door.cli.main import main
from door.lines.ssh import port
from door.lines.ssh.port import load_host_keys
from door.store.data_folder import HOST_KEY_FILES

ED25519, RSA, ECDSA = HOST_KEY_FILES.values()


def test_they_are_made_once_and_are_private_even_in_a_shared_folder(tmp_path):
    tmp_path.chmod(0o2777)
    keys = load_host_keys(tmp_path)
    assert [key.get_algorithm() for key in keys] == [
        "ssh-ed25519",
        "ssh-rsa",
        "ecdsa-sha2-nistp256",
    ]
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}
    assert modes == {ED25519: 0o600, RSA: 0o600, ECDSA: 0o600}
    assert load_host_keys(tmp_path) == keys


def test_a_folder_with_two_keys_keeps_them_and_gains_the_third(tmp_path, host_key_folder):
    for name in (ED25519, RSA):
        shutil.copy(host_key_folder / name, tmp_path)
    assert load_host_keys(tmp_path)[:2] == load_host_keys(host_key_folder)[:2]
    assert (tmp_path / ECDSA).is_file()


def test_two_servers_that_start_at_once_agree(tmp_path, host_key_folder, monkeypatch):
    generate = port.asyncssh.generate_private_key

    def lose_the_race(algorithm, **options):
        shutil.copy(host_key_folder / HOST_KEY_FILES[algorithm], tmp_path)
        return generate(algorithm, **options)

    monkeypatch.setattr(port.asyncssh, "generate_private_key", lose_the_race)
    assert load_host_keys(tmp_path) == load_host_keys(host_key_folder)
    assert sorted(os.listdir(tmp_path)) == [ECDSA, ED25519, RSA]


@pytest.mark.parametrize("damage", ["empty", "cut short", "scrambled", "wrong kind"])
def test_a_damaged_key_is_named_and_kept(tmp_path, host_key_folder, damage):
    good = (host_key_folder / ED25519).read_bytes()
    content = {
        "empty": b"",
        "cut short": good[:100],
        "scrambled": good[:60] + good[60:-60][::-1] + good[-60:],
        "wrong kind": (host_key_folder / RSA).read_bytes(),
    }[damage]
    (tmp_path / ED25519).write_bytes(content)
    with pytest.raises(RampdoorError, match=f"^cannot use the SSH host key .*{ED25519}.*backup"):
        load_host_keys(tmp_path)
    assert (tmp_path / ED25519).read_bytes() == content


def test_a_key_that_cannot_be_read_is_not_replaced(tmp_path):
    (tmp_path / ED25519).symlink_to(tmp_path / "unmounted" / "key")
    with pytest.raises(RampdoorError, match=r"cannot read the SSH host key .*No such file"):
        load_host_keys(tmp_path)
    assert (tmp_path / ED25519).is_symlink()


def test_a_full_backup_holds_them_as_private_files(board, tmp_path, logging_put_back):
    load_host_keys(board.data.path)
    assert main(["backup", "--all", str(tmp_path / "all.zip"), "--data", str(board.data.path)]) == 0
    with ZipFile(tmp_path / "all.zip") as archive:
        for name in (ED25519, RSA, ECDSA):
            assert archive.read(name) == (board.data.path / name).read_bytes()
            assert stat.S_IMODE(archive.getinfo(name).external_attr >> 16) == 0o600
