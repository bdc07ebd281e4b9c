"""Builders of drop files, as bytes with CRLF line ends.

Each takes its format's named fields, or `line_7="..."` for any line. Text is encoded as CP437
(UTF-8 for BBSDEV.DRP); bytes go in as they are.
"""

PASSWORD = "not-a-real-password"


def _build(template, overrides, encoding="cp437"):
    """In a template, `key=value` is a named line and `|` ends a line."""
    lines = []
    for number, entry in enumerate(template.split("|"), 1):
        key, _, default = entry.rpartition("=")
        value = overrides.pop(f"line_{number}", overrides.pop(key, default))
        lines.append(value if isinstance(value, bytes) else str(value).encode(encoding))
    if overrides:
        raise TypeError(f"no such fields: {sorted(overrides)}")
    return join(lines)


def join(lines):
    return b"".join(line + b"\r\n" for line in lines)


def door_sys(*, length=52, **overrides):
    """`seconds` follows `minutes` unless it is given too."""
    minutes = overrides.get("minutes", 60)
    overrides.setdefault("seconds", minutes * 60 if isinstance(minutes, int) else minutes)
    template = (
        "port=COM1:|baud=38400|8|node=2|38400|Y|N|Y|Y|name=Test Caller|Nowhere|555-0100|555-0101|"
        f"password={PASSWORD}|30|5|01/02/91|seconds=|minutes=60|graphics=GR|rows=24|N|1,2|1|"
        "12/31/99|user_number=7|Z|0|0|0|9999|01/01/70|C:\\BBS\\|C:\\BBS\\|Test Sysop|"
        "handle=Tester|00:00|Y|N|Y|7|0|01/02/91|12:00|11:00|99|0|0|0|No comment|3|4"
    )
    return join(_build(template, overrides).split(b"\r\n")[:length])


def synchronet_door_sys(**overrides):
    host = {"line_7": "Y", "line_13": "555-0100", "line_24": 0, "line_33": "/sbbs/node2/"}
    caller = {"name": "Tester The Long", "handle": "Tester T", "line_51": 0}
    return door_sys(**host | caller | overrides)


def doorway(**overrides):
    return _build("name=Test Caller|port=1|baud=2400|minutes=60|graphics=G|A", overrides)


def door32(**overrides):
    template = (
        "comm_type=0|socket_handle=-1|baud=38400|software=Test BBS 1.0|user_number=7|"
        "name=Test Caller|handle=Tester|30|minutes=60|emulation=1|node=2"
    )
    return _build(template, overrides)


def callinfo(**overrides):
    template = (
        f"name=Test Caller|speed_code=3|Nowhere|30|minutes=60|colour=COLOR|password={PASSWORD}|"
        "user_number=7|1|12:00|12:00 01/02/91|AB|0|99|0|9999|555-0100|01/01/91 11:00|NOVICE|All|"
        "01/01/91|5|rows=24|0|0|0|8|place=REMOTE|COM1|01/01/70|port_speed=19200|FALSE|"
        "Normal Connection|01/02/91 12:00|node=2|1"
    )
    return _build(template, overrides)


def dorinfo(**overrides):
    template = (
        "board=Test Board|Test|Sysop|port=COM1|baud=38400 BAUD,N,8,1|0|first_name=Test|"
        "last_name=Caller|Nowhere|graphics=1|30|minutes=60|-1"
    )
    return _build(template, overrides)


def chain(**overrides):
    template = (
        "user_number=7|handle=Tester|name=Test Caller||21|F|0.00|01/02/91|columns=80|rows=24|30|"
        "0|0|ansi=1|remote=1|seconds=3600|C:\\BBS\\|C:\\BBS\\|BBS.LOG|baud=38400|1|"
        "board=Test Board|Test Sysop|43200|60|0|0|0|0|8N1"
    )
    return _build(template, overrides)


def bbsdev(**overrides):
    template = (
        "version=1.0|channel=stdio|socket_handle=|handle=Tester|user_number=7|columns=80|rows=24|"
        "ansi=Y|N||deadline=|encoding=IBM437|en-US|Test BBS 1.0|board=Test Board|Test Sysop|30|"
        "node=2|N"
    )
    return _build(template, overrides, "utf-8")


BUILDERS = {
    "DOOR.SYS": door_sys,
    "DOOR32.SYS": door32,
    "CALLINFO.BBS": callinfo,
    "DORINFO1.DEF": dorinfo,
    "CHAIN.TXT": chain,
    "BBSDEV.DRP": bbsdev,
}
