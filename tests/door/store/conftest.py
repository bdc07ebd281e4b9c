from tests.door.store.fixtures import logging_put_back, sample, strict_umask

__all__ = ["logging_put_back", "sample", "strict_umask"]
