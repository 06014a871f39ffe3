"""Checks that chaos catches each bug for the right reason, and passes each twin. Its argument is the twins' seeds."""

import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import mean
from typing import NamedTuple

import test_router
import test_signups
import test_thumbnails
from brooklet import Brooklet


class Pair(NamedTuple):
    name: str
    test: Callable[[Brooklet], None]
    reason: str
    """The kind of a finding, or the message of the test's own assertion."""


PAIRS = [
    Pair("signups", test_signups.test_every_signup_is_announced, "the announced users"),
    Pair("thumbnails", test_thumbnails.test_every_photo_gets_a_thumbnail, "the photos with thumbnails"),
    Pair("router", test_router.test_every_click_is_passed_on, "split-key"),
]


def run(pair: Pair, kafka: Brooklet, seed: int | None = None) -> float:
    """Runs the test, and returns how many seconds it took."""
    kafka.stop_chaos()
    kafka.reset()
    if seed is not None:
        kafka.start_chaos(seed)
    started = time.monotonic()
    pair.test(kafka)
    return time.monotonic() - started


def catch_bug(pair: Pair, kafka: Brooklet) -> str:
    run(pair, kafka)
    for seed in range(1, 6):
        try:
            run(pair, kafka, seed)
            reasons = [finding.kind for finding in kafka.findings()]
        except AssertionError as failure:
            reasons = [str(failure)]
        if pair.reason in reasons:
            return f"{pair.name}: seed {seed} caught the bug: {pair.reason}"
    raise AssertionError(f"No seed caught {pair.name} by '{pair.reason}'. The last gave {reasons}.\n{kafka.report()}")


def pass_twin(pair: Pair, kafka: Brooklet) -> str:
    seeds = int(sys.argv[1])
    plain = mean(run(pair, kafka) for _ in range(1 + seeds // 10))
    times, failures = [], []
    for seed in range(1, seeds + 1):
        try:
            times.append(run(pair, kafka, seed))
            kafka.assert_no_findings()
        except AssertionError as failure:
            failures.append(f"The twin of {pair.name} failed under seed {seed}: {failure}")
    assert not failures, "\n".join(failures)
    return f"{pair.name}: {seeds} seeds passed the twin, in {mean(times):.2f} s each, and {plain:.2f} s without chaos"


with ExitStack() as stack, ThreadPoolExecutor(len(PAIRS)) as threads:
    brokers = [stack.enter_context(Brooklet()) for _ in PAIRS]
    for bugs, check in [("true", catch_bug), ("false", pass_twin)]:
        os.environ["BUGS"] = bugs
        for line in threads.map(check, PAIRS, brokers):
            print(line, flush=True)
