"""Takes members' requests inside a running server, without ever holding up its callers."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from math import ceil
from typing import NamedTuple

from door.board.errors import RampdoorError
from door.features.league import envelope, limits, membership
from door.features.league.envelope import OtherVersion, Sender
from door.features.league.hub import boards
from door.features.league.hub.boards import Board
from door.features.league.hub.judging import take_request
from door.features.league.hub.report import refresh_report
from door.features.league.json_shapes import BadPacket
from door.features.league.packets import Answer, GameRecord, Refusal, Report, Request
from door.session.runtime import Runtime
from door.store import calendar, dailies
from door.store.database import Database, Store
from door.store.job import Job, JobKind

_MAX_WAITING = 32


class Reply(NamedTuple):
    status: int
    body: bytes
    signature: str = ""  # Only a reply to a board that has proved who it is can be signed.


class Hub:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        # One thread replays every game, and it has its own connection to the store.
        self._thread = ThreadPoolExecutor(1, "league")
        self._store = Store(runtime.folder.store.path)
        self._store.wait_for_locks(limits.HUB_LOCK_WAIT_SECONDS)
        self._waiting: set[str] = set()  # Each board may have one request here at a time.
        # The store does not hear of a request that is turned away, so its serial is kept here.
        self._serials: dict[str, int] = {}  # Each key is a board's secret.

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def reply_to(self, header: str, body: bytes) -> Reply:
        try:
            sender = envelope.read_header(header)
        except BadPacket as error:
            is_version = isinstance(error, OtherVersion)
            status: int = HTTPStatus.UPGRADE_REQUIRED if is_version else HTTPStatus.BAD_REQUEST
            return Reply(status, f"{error}\n".encode())
        board = await self._runtime.result_of(Job(JobKind.READ, _authenticate, (sender, body)))
        if board is None:
            return Reply(HTTPStatus.UNAUTHORIZED, b"the request is not signed by a member\n")
        board = board._replace(serial=max(board.serial, self._serials.get(board.secret, 0)))
        self._serials[board.secret] = max(board.serial, sender.serial)
        status, packet = self._turn_away(board, sender) or await self._take(board, sender, body)
        reply = envelope.pack(packet)
        return Reply(status, reply, envelope.sign_reply(board.secret, sender, status, reply))

    def _turn_away(self, board: Board, sender: Sender) -> tuple[int, object] | None:
        """A recorded request stops here, so it gets no seed and uses none of the board's turns."""
        if board.expelled:
            return _refusal(HTTPStatus.FORBIDDEN, board, "its sysop has expelled this board")
        if sender.serial <= board.serial:
            return _refusal(HTTPStatus.CONFLICT, board, "it has had that request already")
        if board.tag in self._waiting or len(self._waiting) >= _MAX_WAITING:
            return _refusal(HTTPStatus.SERVICE_UNAVAILABLE, board, "it is busy")
        counter, now = ("league", board.tag), self._runtime.unix_time()
        if not self._runtime.hourly_limits.take(counter, limits.REQUESTS_PER_HOUR, now):
            reason = f"it takes {limits.REQUESTS_PER_HOUR} requests an hour from a board"
            return _refusal(HTTPStatus.TOO_MANY_REQUESTS, board, reason)
        return None

    async def _take(self, board: Board, sender: Sender, body: bytes) -> tuple[int, object]:
        self._waiting.add(board.tag)
        try:
            loop = self._runtime.loop
            outcome = await loop.run_in_executor(self._thread, self._answer, board, sender, body)
        finally:
            self._waiting.discard(board.tag)
        self._runtime.publish_soon()
        return outcome

    def _answer(self, board: Board, sender: Sender, body: bytes) -> tuple[int, object]:
        """The only method that runs on the league's thread."""
        with self._store.transaction(write=True) as db:
            if not board.id and (board := _take_back(db, board)).id == 0:
                return _refusal(HTTPStatus.FORBIDDEN, board, "it has no room for this board")
            if not db.execute(
                "UPDATE league_boards SET serial = :serial WHERE id = :id AND serial < :serial",
                {"serial": sender.serial, "id": board.id},
            ).rowcount:
                return _refusal(HTTPStatus.CONFLICT, board, "it has had that request already")
        try:
            request = envelope.unpack(Request, body)
        except BadPacket as error:
            return _refusal(HTTPStatus.BAD_REQUEST, board, str(error))
        return HTTPStatus.OK, answer(self._store, board, request, self._runtime.unix_time())


def answer(store: Store, board: Board, request: Request, now: float) -> Answer:
    receipt = take_request(store, board, request, now)
    report = refresh_report(store, now)
    with store.transaction(write=False) as db:
        seconds_left = max(1, ceil(calendar.read(db).end_of(report.day) - now))
        # A hub that has just left a league further east may be on one day for longer than that.
        seconds_left = min(seconds_left, limits.LONGEST_DAY_SECONDS)
        # A board that is to retell calls again at once, and its players take the room.
        records = [] if receipt.retell else _records_wanted(db, report, set(request.have))
        return Answer(seconds_left, boards.deals_of(db, report.day), receipt, report, records)


def _records_wanted(db: Database, report: Report, held: set[str]) -> list[GameRecord]:
    """Today's leaders come first. Those that do not fit go with a later answer."""
    ours = {each.id: each for each in membership.read_records(db)}
    records, room = [], limits.RECORD_CHARACTERS_PER_PACKET
    for game_id in report.watchable():
        if (each := ours.get(game_id)) and each.fingerprint() not in held:
            if (room := room - len(each.record)) < 0:
                break
            records.append(each)
    return records


def _authenticate(db: Database, sender: Sender, body: bytes) -> Board | None:
    """A board whose ID is 0 was invited after the backup from which the hub has been restored."""
    if not dailies.is_hub(db):
        return None
    board = boards.find(db, sender.tag) or Board(0, sender.tag, boards.first_secret(db, sender.tag))
    expected = envelope.sign_request(board.secret, sender.tag, sender.serial, body)
    is_signed = envelope.is_same_signature(expected.signature, sender.signature)
    return board if board.secret and is_signed else None


def _take_back(db: Database, board: Board) -> Board:
    with suppress(RampdoorError):
        boards.invite(db, board.tag, new_secret=False)
    return boards.find(db, board.tag) or board


def _refusal(status: int, board: Board, reason: str) -> tuple[int, Refusal]:
    return status, Refusal(reason, board.serial, bool(board.expelled))
