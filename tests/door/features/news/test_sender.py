import json
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from door import app
from door.features.bulletins import publish
from door.features.news import announcements, outbox, sender
from door.features.players import queries as admin
from tests.door.store.sample import ANN, BOB, TODAY, noon

NOW = noon(TODAY)


def script(sample, body, first_line="#!/bin/sh\n"):
    path = sample.folder / "post news"
    path.write_text(f"{first_line}{body}\n")
    path.chmod(0o755)
    command = '"./post news" $HOME'
    (sample.folder / "rampdoor.toml").write_text(f"news_command = '{command}'")
    sample.configure(news_command=command)
    return path


def posted(sample):
    path = sample.folder / "posted"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


@pytest.fixture
def started(sample, monkeypatch):
    """Senders are only counted. A test runs one with `send`."""
    senders = []
    monkeypatch.setattr(publish, "start_sender", senders.append)
    monkeypatch.setattr(sender, "start_sender", senders.append)
    monkeypatch.setattr(time, "time", lambda: NOW)
    script(sample, "cat >> posted")
    sample.publish()
    return senders


def send(sample, later=0):
    sender.send_waiting(sample.data, lambda: time.time() + later, threading.Event())


def test_each_event_is_given_once_in_order_by_one_sender(sample, started):
    assert not started
    sample.finish(ANN, 100), sample.publish(), sample.finish(BOB, 200), sample.publish()
    assert len(started) == 1
    send(sample), send(sample)
    first, second = posted(sample)
    assert first.pop("time").startswith(f"{TODAY}T12:00:01")
    assert first == {
        "id": "record-1",
        "kind": "record",
        "headline": "Ann sets a new Dice Rollers record!",
        "detail": "100 points is now the score to beat.",
        "text": "Ann sets a new Dice Rollers record! 100 points is now the score to beat.",
        "players": ["Ann"],
        "game": "dice",
        "score": 100,
        "board": "",
    }
    assert second["players"] == ["Bob"]
    sample.do(admin.rename, admin.choose_player(sample.store, "Ann"), "Zoe"), sample.publish()
    assert len(started) == 1
    sample.finish(ANN, 300), sample.publish()
    assert len(started) == 2


def test_a_node_that_began_before_it_was_switched_on_does_not_switch_it_off(sample, started):
    sample.data.settings = sample.data.settings._replace(news_command="")
    sample.data.settings_stamp = None
    sample.finish(ANN, 100), sample.publish()
    assert len(started) == 1


def test_what_happened_while_it_was_off_is_never_given(sample, started, monkeypatch):
    sample.configure(news_command=""), sample.publish()
    sample.finish(ANN, 100), sample.publish()
    monkeypatch.setattr(time, "time", lambda: NOW + 1.5)
    script(sample, "cat >> posted"), sample.publish()
    assert not started
    sample.finish(BOB, 200), sample.publish(), send(sample)
    assert [event["players"] for event in posted(sample)] == [["Bob"]]


def test_a_daily_is_given_when_its_day_has_turned(sample, started, monkeypatch):
    sample.finish(ANN, 100, daily=True, feats="clears the board"), sample.publish()
    assert not started
    monkeypatch.setattr(time, "time", lambda: noon("2026-03-15"))
    sample.publish("2026-03-15"), send(sample)
    assert started and [event["kind"] for event in posted(sample)] == ["feat", "daily"]
    monkeypatch.setattr(time, "time", lambda: noon("2026-03-25"))
    send(sample)
    assert sample.sql("SELECT * FROM news_sent") == []


def test_another_sender_follows_one_that_was_killed(sample, started):
    sample.finish(ANN, 100), sample.publish()
    assert not sample.do(outbox.lease_if_needed, TODAY, NOW + 59, 30)
    assert sample.do(outbox.lease_if_needed, TODAY, NOW + 61, 30)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('echo "no $1" >&2; exit 3', "status 3. no $HOME"),
        ("sleep 60", "stopped at news_command_seconds"),
    ],
)
def test_a_failure_is_logged_and_not_tried_again_at_once(sample, started, caplog, body, words):
    script(sample, body), sample.configure(news_command_seconds=1)
    sample.do(announcements.add, "Hello", NOW)
    send(sample), send(sample)
    assert caplog.text.count("failed for announcement-1") == 1 and words in caplog.text


def test_a_failed_event_goes_with_a_later_write_and_holds_up_no_other(sample, started):
    script(sample, "grep -v First >> posted")
    sample.do(announcements.add, "First", NOW), sample.do(announcements.add, "Second", NOW)
    sample.publish(), send(sample), started.clear()
    assert [event["detail"] for event in posted(sample)] == ["Second"]
    script(sample, "cat >> posted")
    app.after_change(sample.data, NOW + 59)
    assert not started
    app.after_change(sample.data, NOW + 60), app.after_change(sample.data, NOW + 61)
    assert len(started) == 1
    send(sample, 61), send(sample, 9999)
    assert [event["detail"] for event in posted(sample)] == ["Second", "First"]
    assert not sample.do(outbox.is_overdue, NOW + 9999, 30)


def test_an_event_that_always_fails_is_given_up(sample, started, caplog):
    script(sample, "cat >> posted; exit 1")
    sample.do(announcements.add, "Hello", NOW)
    for number in range(8):
        send(sample, number * 7 * 3600)
    assert len(posted(sample)) == 5 and caplog.text.count("given up") == 1


def test_an_event_that_always_kills_its_sender_is_given_up(sample, started, caplog):
    sample.do(announcements.add, "Hello", NOW)
    for _ in range(sender.TRIES):
        assert sample.do(outbox.begin_try, TODAY, NOW, 30)
    send(sample)
    assert not posted(sample) and "killed. After 5 tries, it is given up" in caplog.text


def test_a_withdrawn_announcement_is_not_tried_again(sample, started, caplog):
    script(sample, "exit 1")
    sample.do(announcements.add, "Hello", NOW), send(sample), sample.do(announcements.withdraw, 1)
    app.after_change(sample.data, NOW + 60)
    assert not started and "announcement-1 will not be sent" in caplog.text
    assert not sample.do(outbox.is_overdue, NOW + 61, 30)


@pytest.mark.parametrize(("name", "wait"), [("SIGTERM", 0), ("SIGKILL", 61)])
def test_an_event_goes_later_if_sender_and_command_are_both_ended(sample, monkeypatch, name, wait):
    """A service manager does that, and so does a reboot."""
    os.mkfifo(running := sample.folder / "running")
    script(sample, "echo $$ > running; exec sleep 30")
    sample.do(outbox.follow_setting, True, time.time())
    sample.do(announcements.add, "Привет €", time.time())
    words = [sys.executable, "-m", "door", sender.COMMAND, "--data", sample.folder]
    with subprocess.Popen(words) as process:
        command = int(running.read_text())
        for pid in (process.pid, command):
            os.kill(pid, signal.Signals[name])
    if name == "SIGTERM":
        assert "announcement-1 will go later" in sample.data.log_path.read_text()
    script(sample, "cat >> posted")
    monkeypatch.setattr(sender, "start_sender", lambda folder: send(sample, wait))
    for _ in range(2):
        sender.resume_sending(sample.data, time.time() + wait)
    assert [event["detail"] for event in posted(sample)] == ["Привет €"]


def test_the_command_outlives_its_starter_and_has_none_of_its_handles(sample):
    """The starter's pipes could not reach their end if the waiting command held them."""
    gate, done = sample.folder / "gate", sample.folder / "done"
    os.mkfifo(gate), os.mkfifo(done)
    script(sample, "echo out; echo err >&2; cat > posted; cat gate; echo > done")
    reader, line = os.pipe()
    result = subprocess.run(
        [sys.executable, "-m", "door", "announce", "Hello", "--data", sample.folder],
        capture_output=True,
        pass_fds=[line],
        timeout=20,
    )
    os.close(line)
    assert result.stdout.startswith(b"Announced") and result.stdout.count(b"\n") == 1
    assert not result.stderr
    os.set_blocking(reader, False)
    assert os.read(reader, 1) == b""
    os.close(reader)
    release = threading.Thread(target=lambda: (gate.write_text(""), done.read_text()), daemon=True)
    release.start(), release.join(20)
    assert [event["detail"] for event in posted(sample)] == ["Hello"]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("no-such-program x", "not on the PATH"),
        ("./missing", "there is no"),
        ("./rampdoor.toml", "not a program"),
        ('say "oops', "no closing quotation"),
    ],
)
def test_check_notices_a_command_that_cannot_be_run(rampdoor, sample, command, words):
    (sample.folder / "rampdoor.toml").write_text(f"news_command = '{command}'")
    result = rampdoor("check")
    assert result.status == 1 and words in result.out and "Data writable: yes" in result.rows


@pytest.mark.parametrize(
    ("first_line", "status"), [("#!/bin/sh\n", 0), ("#!/bin/sh\r\n", 1), ("", 1)]
)
def test_check_reads_a_scripts_first_line_but_does_not_run_it(rampdoor, sample, first_line, status):
    script(sample, "echo 1 > posted", first_line)
    assert rampdoor("check").status == status and not posted(sample)


def test_check_reads_the_first_line_of_the_digests_script_too(rampdoor, sample):
    script(sample, "echo 1 > posted", "#!/bin/sh\r\n")
    (sample.folder / "rampdoor.toml").write_text("""digest_command = '"./post news"'""")
    result = rampdoor("check")
    assert result.status == 1 and "digest_command cannot be run" in result.out
