import pytest
from signups import Signups


def test_every_signup_is_announced(kafka):
    kafka.create_topic("signups")
    users = [f"user-{i}" for i in range(50)]

    signups = Signups(kafka.bootstrap_servers)
    for user in users:
        signups.announce(user)

    assert {record.value for record in kafka.await_quiet("signups")} == set(users), "the announced users"


@pytest.mark.brooklet_chaos(seeds=5)
def test_under_chaos(kafka):
    test_every_signup_is_announced(kafka)
