"""What this feature adds to a call."""

from door.features.news.flow import read_news, show_announcements
from door.features.news.sender import resume_sending
from door.session.hooks import Hooks, MenuItem

HOOKS = Hooks(
    menu=[MenuItem("N", "News", read_news)],
    on_arrival=show_announcements,
    after_change=resume_sending,
)
