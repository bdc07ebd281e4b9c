"""ENiGMA½'s entries, which are pasted into its menu file. It sends ANSI to every caller."""

import json

from door.cli.setup.entries import AT_LOGON, Entry, Field, Host, Installation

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
rampdoorScores: {{
    desc: Rampdoor high scores
    art: {json.dumps(installation.scores.ansi)}
    next: rampdoorPause
    config: {{
        cls: true
        pause: pageBreak
        menuFlags: ["noHistory"]
    }}
}}
rampdoorPause: {{
    desc: Rampdoor high scores
    config: {{
        cls: false
        pause: true
        pausePosition: {{ row: 24 }}
    }}
}}"""
    return Entry("of April 2026", text)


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
// Reach them from any menu with "action: @menu:rampdoor" and "action: @menu:rampdoorScores".""",
    {"The door": _door, "The bulletin": _bulletin, AT_LOGON: _logon, "rlogin": _rlogin},
    comment="// ",
)
