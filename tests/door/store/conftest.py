from tests.door.store.fixtures import ledger, logging_put_back, strict_umask

__all__ = ["ledger", "logging_put_back", "strict_umask"]
