"""ENiGMA½'s entries, which are pasted into its menu file. It sends ANSI to every caller."""

import json
import os

from door.cli.setup.entries import (
    HOUR,
    MINUTE,
    Bulletin,
    Entry,
    Field,
    Host,
    Installation,
    digest_setting,
    host_path,
)
from door.features.nightly.chores import DIGEST_JSON

_ARGUMENT = Field(
    "a door's arguments", {"0.0.13-beta": None}, (("{", "takes { for one of its codes"),)
)


def _door(installation: Installation) -> Entry:
    program, *arguments = installation.program
    arguments += "door", "{dropFilePath}", "--io", "stdio", "--data", installation.data
    text = f"""\
rampdoor: {{
    desc: Rampdoor
    module: abracadabra
    config: {{
        name: Rampdoor
        dropFileType: DOOR
        cmd: {json.dumps(program)}
        args: {json.dumps([*arguments, "--encoding", "cp437"])}
        io: stdio
        encoding: cp437
    }}
}}"""
    return Entry(_ARGUMENT.fit(installation.data), text)


def _bulletin(installation: Installation) -> Entry:
    text = f"""\
// An older board shows a long file without paging it.
// "pageBreak" does not pause after a file that fits one screen, so a second menu does.
{_showing("rampdoorScores", "Rampdoor high scores", installation.scores)}
rampdoorPause: {{
    desc: Rampdoor
    config: {{
        cls: false
        pause: true
        pausePosition: {{ row: 24 }}
    }}
}}"""
    return Entry("of April 2026", text)


def _news(installation: Installation) -> Entry:
    return Entry("of April 2026", _showing("rampdoorNews", "Rampdoor news", installation.news))


def _league(installation: Installation) -> Entry:
    return Entry(
        "of April 2026", _showing("rampdoorLeague", "Rampdoor league", installation.league)
    )


def _showing(menu: str, description: str, bulletin: Bulletin) -> str:
    return f"""\
{menu}: {{
    desc: {description}
    art: {json.dumps(bulletin.ansi)}
    next: rampdoorPause
    config: {{
        cls: true
        pause: pageBreak
        menuFlags: ["noHistory"]
    }}
}}"""


def _logon(installation: Installation) -> Entry:
    text = f"""\
// In your login menu file, change the "next" of fullLoginSequenceLoginArt to rampdoorTop.
// If that was not fullLoginSequenceLastCallers, put what it was in the "next" below.
rampdoorTop: {{
    desc: Rampdoor top scores
    art: {json.dumps(installation.top.ansi)}
    next: fullLoginSequenceLastCallers
    config: {{
        cls: true
        pause: true
    }}
}}"""
    return Entry("0.0.13-beta", text)


def _nightly(installation: Installation) -> Entry:
    program, *arguments = *installation.program, "nightly", "--data", installation.data
    # With "@execute:" before it, ENiGMA would split a Windows path at its drive's colon.
    text = f"""\
This one goes in config.hjson, without the slashes.
eventScheduler: {{
    events: {{
        rampdoorNightly: {{
            schedule: at {HOUR:02}:{MINUTE:02}
            action: {json.dumps(program)}
            args: {json.dumps(arguments)}
        }}
    }}
}}"""
    return Entry("0.5.0-beta", HOST.commented(text))


def _digest(installation: Installation) -> Entry:
    oputil, config = host_path("enigma-bbs", "oputil.js"), host_path("enigma-bbs", "config", "")
    message = os.path.join(installation.data, DIGEST_JSON)
    text = f"""\
To have it posted once a day, change these settings in rampdoor.toml, or else add them at the top.
Change ENiGMA's folder and the area's tag if need be, and put your handle in place of SYSOP:
oputil posts only to a user who exists, though all who read the area see the message.
{digest_setting("node", oputil, "mb", "post", "--config", config, message)}
digest_area = "general"
digest_to = "SYSOP\""""
    return Entry("0.5.0-beta", HOST.commented(text))


def _rlogin(installation: Installation) -> Entry:
    text = f"""\
This is only for calling a Rampdoor server, in place of the door above. ENiGMA cannot
send a secret, so no other board may call from its address. Put its tag in place of ABC.
rampdoorServer: {{
    desc: Rampdoor
    module: goldmine
    config: {{
        host: {json.dumps(installation.rlogin_host)}
        rloginPort: {installation.rlogin_port}
        bbsTag: "[ABC]"
    }}
}}
{installation.board_table(sends_tag=True, secret=False, name_string="second")}"""
    return Entry("0.5.0-beta", HOST.commented(text))


HOST = Host(
    "ENiGMA",
    """\
// Paste these under "menus" in your menu file, and restart the board.
// Reach each from any menu by its name, as in "action: @menu:rampdoorScores".""",
    door=_door,
    bulletin=_bulletin,
    logon=_logon,
    news=_news,
    league=_league,
    nightly=_nightly,
    digest=_digest,
    rlogin=_rlogin,
    comment="// ",
)
