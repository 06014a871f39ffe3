import sys

import pytest
import router


def test_every_click_is_passed_on(kafka):
    kafka.create_topic("clicks")
    kafka.create_topic("clicks-by-user", router.PARTITIONS)
    clicks = [f"click-{i}" for i in range(30)]
    for i, click in enumerate(clicks):
        kafka.write("clicks", click, key=f"user-{i % 5}")

    with kafka.run_consumer("router", [sys.executable, router.__file__, kafka.bootstrap_servers]):
        kafka.await_committed("router")

    assert {record.value for record in kafka.read("clicks-by-user")} == set(clicks)


@pytest.mark.brooklet_chaos(seeds=5)
def test_under_chaos(kafka):
    test_every_click_is_passed_on(kafka)
