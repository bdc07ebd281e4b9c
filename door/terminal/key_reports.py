"""Keys that arrive as numbers, in the keyboard modes that an earlier program may have left on."""

_SHIFT, _ALT, _CTRL, _CAPS_LOCK, _NUM_LOCK = 1, 2, 4, 64, 128  # xterm's and kitty's bits.
_RELEASE = 3
_NAMED = {8: "backspace", 10: "enter", 12: "repaint", 13: "enter", 27: "esc", 127: "backspace"}
_KITTY_KEYPAD = {
    **dict(enumerate([*"0123456789./*-+", "enter", *"=,", "left", "right", "up", "down"], 57399)),
    57426: "backspace",
}
# Where a report names only the key and not what it types, a US keyboard is assumed.
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))

_WINDOWS_KEYS = {37: "left", 38: "up", 39: "right", 40: "down", 46: "backspace"}
_WINDOWS_ALT, _WINDOWS_CTRL = 0b0011, 0b1100

# SyncTERM numbers the physical keys as Linux's evdev does.
_PHYSICAL_KEYS = {
    **dict(enumerate(["esc", *"1234567890-=", "backspace"], 1)),
    **dict(enumerate([*"qwertyuiop[]", "enter"], 16)),
    **dict(enumerate("asdfghjkl;'`", 30)),
    **dict(enumerate("\\zxcvbnm,./", 43)),
    **dict(enumerate("789-456+1230.", 71)),
    55: "*",
    57: " ",
    96: "enter",
    98: "/",
    111: "backspace",
    103: "up",
    105: "left",
    106: "right",
    108: "down",
}
_PHYSICAL_MODIFIERS = {42: _SHIFT, 54: _SHIFT, 29: _CTRL, 97: _CTRL, 56: _ALT, 100: _ALT}
_TWIN_WAIT_MS = 50


def _numbers(text: bytes, separator: bytes, count: int) -> list[int]:
    """A number that is left out is 0."""
    numbers = [int(part[:8]) if part.isdigit() else 0 for part in text.split(separator)]
    return (numbers + [0] * count)[:count]


def _key_for(code: int) -> str | None:
    if name := _NAMED.get(code) or _KITTY_KEYPAD.get(code):
        return name
    return chr(code) if code < 0x110000 and chr(code).isprintable() else None


def _modified(key: str | None, modifiers: int) -> str | None:
    """Give what the same keys would give in the terminal's usual mode."""
    if key is None or len(key) > 1:
        return key
    held = modifiers & ~(_SHIFT | _CAPS_LOCK | _NUM_LOCK)
    if held:
        return _NAMED.get(ord(key) & 0x1F) if held == _CTRL and key in "hjlm[HJLM" else None
    if key.isalpha() and len(key.upper()) == 1:
        return key.upper() if modifiers & (_SHIFT | _CAPS_LOCK) else key
    return _SHIFTED.get(key, key) if modifiers & _SHIFT else key


def xterm_key(parameters: bytes) -> str | None:
    """Read modifyOtherKeys: CSI 27 ; modifiers ; character ~."""
    _, modifiers, code = _numbers(parameters, b";", 3)
    # The character has been shifted already.
    return _modified(_key_for(code), max(0, modifiers - 1) & ~_SHIFT)


def kitty_key(parameters: bytes) -> str | None:
    """Read kitty's protocol: CSI key : shifted key ; modifiers : event ; text u."""
    keys, state, text = [*parameters.split(b";"), b"", b""][:3]
    code, shifted = _numbers(keys, b":", 2)
    modifiers, event = _numbers(state, b":", 2)
    modifiers = max(0, modifiers - 1)
    if event == _RELEASE:
        return None
    if text:
        return _key_for(_numbers(text, b":", 1)[0])
    if shifted:
        return _modified(_key_for(shifted), modifiers & ~_SHIFT)
    return _modified(_key_for(code), modifiers)


def windows_key(parameters: bytes) -> str | None:
    """Read win32-input-mode: CSI virtual key ; scan code ; character ; down ; modifiers _."""
    virtual_key, _, code, down, modifiers = _numbers(parameters, b";", 5)
    # AltGr, which types characters, is reported as Alt and Ctrl together.
    if not down or (modifiers & _WINDOWS_ALT and not modifiers & _WINDOWS_CTRL):
        return None
    return _key_for(code) if code else _WINDOWS_KEYS.get(virtual_key)


class PhysicalKeys:
    """SyncTERM's reports of keys going down, CSI = keys K, and coming up, CSI = keys k.

    One mode sends them as well as the usual bytes, and another sends them instead. So a press is
    held for a moment, and counts only if no ordinary key comes with it.
    """

    def __init__(self) -> None:
        self._modifiers_down: set[int] = set()
        self._held: list[str] = []
        self._held_at = 0
        self._sends_both = False

    @property
    def deadline(self) -> int | None:
        return self._held_at + _TWIN_WAIT_MS if self._held else None

    def receive(self, parameters: bytes, now: int, *, down: bool) -> None:
        for code in _numbers(parameters, b";", parameters.count(b";") + 1):
            if code in _PHYSICAL_MODIFIERS:
                (self._modifiers_down.add if down else self._modifiers_down.discard)(code)
            elif down and not self._sends_both:
                modifiers = sum({_PHYSICAL_MODIFIERS[held] for held in self._modifiers_down})
                if key := _modified(_PHYSICAL_KEYS.get(code), modifiers):
                    if not self._held:
                        self._held_at = now
                    self._held.append(key)

    def take_keys(self, now: int, ordinary_key_at: int | None) -> list[str]:
        if not self._held:
            return []
        if ordinary_key_at is not None and ordinary_key_at >= self._held_at - _TWIN_WAIT_MS:
            self._sends_both, self._held = True, []
        elif now < self._held_at + _TWIN_WAIT_MS:
            return []
        keys, self._held = self._held, []
        return keys
