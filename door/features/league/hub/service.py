"""Takes members' requests inside a running server, without ever holding up its callers."""

from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import NamedTuple

from door.features.league import envelope, limits
from door.features.league.envelope import OtherVersion, Sender
from door.features.league.hub import boards
from door.features.league.hub.boards import Board
from door.features.league.hub.judging import answer
from door.features.league.json_shapes import BadPacket
from door.features.league.packets import Refusal, Request
from door.session.runtime import Runtime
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
        """This is the only method that runs on the league's thread."""
        with self._store.transaction(write=True) as db:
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


def _authenticate(db: Database, sender: Sender, body: bytes) -> Board | None:
    board = boards.find(db, sender.tag)
    if board is None or not board.secret:
        return None
    expected = envelope.sign_request(board.secret, sender.tag, sender.serial, body)
    return board if envelope.is_same_signature(expected.signature, sender.signature) else None


def _refusal(status: int, board: Board, reason: str) -> tuple[int, Refusal]:
    return status, Refusal(reason, board.serial, bool(board.expelled))
