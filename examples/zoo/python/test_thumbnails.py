import sys

import pytest
import thumbnails


def test_every_photo_gets_a_thumbnail(kafka):
    kafka.create_topic("photos")
    kafka.create_topic("thumbnails")
    photos = [f"photo-{i}" for i in range(30)]
    for photo in photos:
        kafka.write("photos", photo)

    with kafka.run_consumer("thumbnails", [sys.executable, thumbnails.__file__, kafka.bootstrap_servers]):
        kafka.await_record("thumbnails", value=photos[-1])

    assert {record.value for record in kafka.read("thumbnails")} == set(photos), "the photos with thumbnails"


@pytest.mark.brooklet_chaos(seeds=5)
def test_under_chaos(kafka):
    test_every_photo_gets_a_thumbnail(kafka)
