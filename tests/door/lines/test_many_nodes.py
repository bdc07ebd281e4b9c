from tests.door.lines.threaded_server import eventually
from tests.dropfiles.files import door_sys


def test_eight_nodes_save_at_once_and_one_is_killed_doing_so(host):
    doors = []
    for node in range(8):
        host.drop(f"{node}.sys", door_sys(handle=f"Simulated {node}", user_number=node + 1))
        doors.append(host.on_pipes("--game", "dice").send("\r"))
    for door in doors:
        door.until(lambda door=door: b"Space" in door.raw, 30).send(" ")
    for door in doors:
        door.until(lambda door=door: door.emulator.number_after("Roll"))
        door.send(door.emulator.dice_move(set(range(1, 10))))
    for door in doors:
        door.send("qy")
    doors.pop().process.kill()
    for door in doors:
        assert host.sql("PRAGMA integrity_check") == [("ok",)]
        door.expect("Game over")
    with host.store_locked():  # so no lock was left behind
        pass
    saved = host.sql("SELECT name FROM games JOIN players p ON p.id = player WHERE finished")
    assert {(f"Simulated {node}",) for node in range(7)} <= set(saved)
    eventually(lambda: all(f"Simulated {node}" in host.bulletin for node in range(7)))
