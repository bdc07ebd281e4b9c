"""What each host would run in a displayed file, found the way that it scans for it."""

import re


def _synchronet(rest):
    """putmsg.cpp and atcodes.cpp, with every optional kind of colour code switched on."""
    name, closed, _ = rest[1:].partition("@")
    is_at_code = closed and name and not set(name) & set(" \t\r\n")
    is_at_code = is_at_code or (closed and name.startswith(("IFSEC=", "IFSEC:")))
    return (rest[0] == "@" and is_at_code) or re.match(r"@X[0-9A-F]{2}|\|\d\d|\|[A-Za-z]", rest)


def _mystic(rest):
    """ParseMCI in release 1.10 takes two characters, and mostly judges only the first."""
    return re.match(r"\|[!$&0-2A-Z\[].", rest, re.DOTALL)


def _wwiv(rest):
    return re.match(r"\|[0-9#@{\[]", rest)


def _enigma(rest):
    return re.match("%[A-Z]{2}", rest)


def codes_in(content):
    """Both as the file stands, and with its colours stripped."""
    text = content.decode("cp437")
    return [
        (host.__name__, form[start.start() :][:12])
        for form in (text, re.sub("\x1b\\[[0-9;]*m", "", text))
        for start in re.finditer("[@|%]", form)
        for host in (_synchronet, _mystic, _wwiv, _enigma)
        if host(form[start.start() :])
    ]
