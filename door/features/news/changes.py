"""What the sysop can do to the announcements, from a command or from the desk."""

from ansi_art.export import other_spellings
from door.console.sysop import Change, Done, Sysop
from door.features.news import announcements
from door.features.news.announcements import Announcement


def announce(typed: str) -> Change:
    text = announcements.cleaned(typed)

    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            announcements.add(db, text, sysop.clock())
        sysop.log(f"announce {text}")
        said = "Announced. Each caller will see it once, and it is in the news."
        return Done([said], other_spellings(text))

    return Change("", make)


def reword(old: Announcement, typed: str) -> Change:
    text = announcements.cleaned(typed)

    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            announcements.reword(db, old.id, text)
        sysop.log(f"announce --change {old.id} {text}")
        said = (
            f"Changed announcement {old.id}. Callers who have seen it will not be shown it again."
        )
        return Done([said], other_spellings(text))

    return Change(f'Replace "{old.text}"?', make)


def withdraw(old: Announcement) -> Change:
    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            announcements.withdraw(db, old.id)
        sysop.log(f"announce --withdraw {old.id}: {old.text}")
        return Done([f"Withdrew announcement {old.id}."])

    return Change(f'Withdraw "{old.text}"?', make)
