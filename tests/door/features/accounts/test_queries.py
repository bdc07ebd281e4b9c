import time

from door.features.accounts import queries as accounts
from door.features.players import queries as admin


def test_a_handle_stays_taken_after_its_player_is_merged_into_another(sample):
    handle = sample.account("Dee")
    sample.account("Eve")
    both = (admin.choose_player(sample.store, name) for name in ("Dee", "Eve"))
    sample.do(admin.merge, *both, time.time())
    assert sample.do(accounts.sign_up, handle, "another hash") is None
