"""The real program, short of something or given an odd file."""

import os
import resource
from contextlib import closing

from door.store.data_folder import DataFolder
from tests.door.lines.host import finish, within
from tests.door.processes import Client, Server


def test_with_few_descriptors_extra_callers_are_told_and_the_others_still_sign_up(host):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))

    server = host.own(Server(host.data, preexec_fn=limit))
    first = host.own(Client(server.port)).expect("to begin")
    crowd = [host.own(Client(server.port)) for _ in range(200)]
    assert "All lines are busy" in crowd[-1].to_the_end().text
    assert "Game over" in first.sign_up("Alice").send("d\rqy").expect("go on").text
    assert "only 32 calls fit" in host.log and "Too many open files" not in host.log


def test_a_named_pipe_as_the_log_does_not_keep_a_door_alive(host):
    host.data.mkdir()
    os.mkfifo(host.data / "rampdoor.log")
    door = host.on_pipes().expect("to begin")
    with within(1):
        door.process.stdin.close()
        assert finish(door.process) == (0, b"")


def test_a_store_that_is_locked_as_the_server_starts_keeps_no_caller_out(host):
    host.data.mkdir()
    with closing(DataFolder(host.data).store) as store:
        store.check()
    with host.store_locked():
        server = host.own(Server(host.data))
    host.own(Client(server.port)).sign_up("Ann")
    assert "The store was not checked" in host.log
