"""Gives a browser its secret and takes it away. An open WebSocket cannot set a cookie."""

from contextlib import suppress
from functools import partial
from hmac import compare_digest
from http import HTTPStatus

from aiohttp import web

from door.lines.web.cookie import Cookie, cookie_of
from door.lines.web.pages import Refused
from door.lines.web.site import Site
from door.session.browser import Browser
from door.session.endings import Ending
from door.session.runtime import LiveCall
from door.store import players
from door.store.database import StoreError
from door.store.job import Job, JobKind

SIGNED_OUT = Ending("signed out", "You are signed out of this browser.", by_caller=True)


def add_routes(site: Site) -> None:
    site.router.add_post("/remember", partial(_remember, site))
    site.router.add_post("/sign-out", partial(_sign_out, site))


async def _remember(site: Site, request: web.Request) -> web.Response:
    """The page brings its call's ticket, and is sent round once more to show its new cookie.

    So no secret that a browser came with is ever stored, nor one that it did not keep.
    """
    cookie, ticket = _own_cookie(site, request), await request.read()
    for browser in _browsers(site).values():
        if browser.ticket and compare_digest(browser.ticket.encode(), ticket):
            break
    else:
        raise Refused(HTTPStatus.FORBIDDEN, "No call is waiting to remember this browser.")
    if not browser.key_on_trial:
        again = {"Location": f"remember?{request.rel_url.raw_query_string}"}
        response = web.Response(status=HTTPStatus.TEMPORARY_REDIRECT, headers=again)
        old_key = cookie.key  # Another tab may have been remembered since this call began.
        cookie.replace(response)
        browser.key_on_trial = cookie.key
        await _forget(site, old_key)
        return response
    if cookie.key == browser.key_on_trial:
        browser.key = cookie.key
    browser.ticket = ""
    return web.Response(status=HTTPStatus.NO_CONTENT)


async def _sign_out(site: Site, request: web.Request) -> web.Response:
    """It ends the calls of all this browser's tabs. It does not depend on the store."""
    cookie = _own_cookie(site, request)
    await _forget(site, cookie.key)
    calls = [
        live for live, each in _browsers(site).items() if cookie.key and each.key == cookie.key
    ]
    for live in calls:
        live.end(SIGNED_OUT)
    # A call cannot be found if its cookie has been cleared. The page then ends it, by reloading.
    response = web.Response(status=HTTPStatus.NO_CONTENT if calls else HTTPStatus.RESET_CONTENT)
    cookie.clear(response)
    return response


async def _forget(site: Site, key: str) -> None:
    """If the store is locked the page is answered, and the write goes on being tried."""
    if key:
        with suppress(StoreError):
            await site.server.runtime.result_of(Job(JobKind.KEEP, players.forget_browser, (key,)))


def _own_cookie(site: Site, request: web.Request) -> Cookie:
    if cookie := cookie_of(request, site.server.folder.settings):
        return cookie
    raise Refused(HTTPStatus.FORBIDDEN, "Only this door's own page may ask for that.")


def _browsers(site: Site) -> dict[LiveCall, Browser]:
    calls = site.server.runtime.listed_calls
    return {live: live.call.info.browser for live in calls if live.call.info.browser}
