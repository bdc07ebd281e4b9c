"""Stores for tests: made without running the migrations again, and never waiting for the disk."""

from functools import cache

from door.board.files import Access, create_file
from door.store.database import BlankStore


@cache
def _empty_store():
    with BlankStore(None).transaction(write=False) as db:
        return db.serialize()


def opened_quickly(store):
    is_new = create_file(store.path, Access.SHARED)
    if is_new:
        store.path.write_bytes(_empty_store())
    store.check()
    store._db.execute("PRAGMA synchronous = OFF")
    if is_new:
        store._db.execute("UPDATE meta SET value = hex(randomblob(32)) WHERE key = 'secret'")
    return store
