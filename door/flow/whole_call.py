"""A whole call, from the title to the goodbye."""

from door.screens.title import Title
from door.session.call import Call
from door.session.endings import LEFT, Ending
from door.store import players


async def whole_call(call: Call) -> Ending:
    await _recall_options(call)
    chose_display = False
    while not call.info.game and await Title(call) == "p" and call.info.ansi:
        options = call.terminal.options
        call.terminal.use(options._replace(plain=not options.plain))
        chose_display = True

    # These are imported late, so that a door shows its title before it loads everything else.
    from door.flow.main_menu import after_title
    from door.stats.recording import record_call

    try:
        await after_title(call, chose_display=chose_display)
    finally:
        # With --game there is no title, so a connection counts once it has signed in.
        if call.name or not call.info.game:
            jobs = call.jobs.with_options(background=True)
            jobs.write(record_call, call.clock.began, max(1, round(call.clock.elapsed / 1000)))
    return LEFT


async def _recall_options(call: Call) -> None:
    """This comes before the title, so that a screen reader is never sent a picture."""
    jobs = call.jobs.with_options(timeout=0)  # A locked store must not delay the first screen.
    if call.player:
        reading = jobs.read(players.look_up, call.player)
    elif call.info.ssh_key:
        from door.store import ssh_keys  # A door never needs this.

        reading = jobs.read(ssh_keys.owner, call.info.ssh_key)
    else:
        return
    if player := await call.or_else(reading, None):
        call.terminal.use(player.options)
