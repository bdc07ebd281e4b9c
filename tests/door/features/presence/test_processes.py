"""Presence inside a real server, whose calls share one process."""

import json

from door.cli.main import main
from tests.door.lines.threaded_server import eventually


def test_one_caller_watches_another_who_is_then_kicked(serve, capsys):
    server = serve()
    data = ["--data", str(server.data.path)]

    def doing():
        assert main(["who", "--json", *data]) == 0
        return sorted(call["doing"] for call in json.loads(capsys.readouterr().out))

    player = server.call().send("\rPlayer\rsecret\rsecret\rd\r").expect("Press Space")
    watcher = server.call().as_guest().send("w").expect("Playing").send("w").expect("Round 1")
    roll = player.send(" ").expect("Roll ").emulator.number_after("Roll")
    watcher.expect(f"Roll {roll}")
    eventually(lambda: doing() == ["Playing Dice Rollers, round 1", "Watching Player"])
    assert main(["kick", "Player", *data]) == 0
    assert "will be waiting" in player.to_the_end().text
    watcher.expect("has left the game")
