"""The fixtures `kafka` and `brooklet`, and the marker `brooklet_chaos`. pytest finds them through the entry point."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import pytest

from brooklet import Brooklet, BrookletError, FindingsError, WaitError

SEED_OPTION = "--brooklet-chaos-seed"
SEED = pytest.StashKey[int]()
CHECK_AT_TEARDOWN = pytest.StashKey[bool]()


@dataclass(frozen=True)
class ChaosMarker:
    """The arguments of `brooklet_chaos`."""

    seeds: int = 5
    kinds: list[str] | None = None
    intensity: Literal["light", "normal", "heavy"] | None = None
    fail_on_findings: bool = True


def marker_of(item: pytest.Item) -> ChaosMarker | None:
    mark = item.get_closest_marker("brooklet_chaos")
    return ChaosMarker(*mark.args, **mark.kwargs) if mark else None


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("brooklet").addoption(
        SEED_OPTION,
        type=int,
        metavar="N",
        help="Run each test that takes the kafka fixture once, with this chaos seed.",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "brooklet_chaos(seeds=5, kinds=None, intensity=None, fail_on_findings=True): "
        "repeat the test under Brooklet's chaos, with the seeds 1, 2 and so on.",
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    marker = marker_of(metafunc.definition)
    if marker is None:
        return
    if "_brooklet_chaos_seed" not in metafunc.fixturenames:
        pytest.fail(f"{metafunc.definition.name} has brooklet_chaos, so it must use Brooklet's kafka fixture.", False)
    if not isinstance(marker.seeds, int) or marker.seeds < 1:
        pytest.fail(f"{metafunc.definition.name} has seeds={marker.seeds!r}: give how many, from 1 up.", False)
    replayed = metafunc.config.getoption(SEED_OPTION)
    seeds = range(1, marker.seeds + 1) if replayed is None else [replayed]
    metafunc.parametrize("_brooklet_chaos_seed", seeds, indirect=True, ids="seed{}".format)


@pytest.fixture(scope="session")
def brooklet() -> Iterator[Brooklet]:
    """The one broker of this process. To give it options, define this fixture in conftest.py."""
    with Brooklet() as broker:
        yield broker


@pytest.fixture
def _brooklet_chaos_seed(request: pytest.FixtureRequest) -> int | None:
    seed: int | None = getattr(request, "param", request.config.getoption(SEED_OPTION))
    return seed


@pytest.fixture
def kafka(brooklet: Brooklet, _brooklet_chaos_seed: int | None, request: pytest.FixtureRequest) -> Iterator[Brooklet]:
    """A Kafka-compatible broker that is empty, but for the topics and the seed that it began with."""
    __tracebackhide__ = True
    brooklet.reset()
    if _brooklet_chaos_seed is not None:
        marker = marker_of(request.node) or ChaosMarker()
        brooklet.start_chaos(_brooklet_chaos_seed, marker.kinds, marker.intensity)
        request.node.stash[SEED] = _brooklet_chaos_seed
    try:
        yield brooklet
        if request.node.stash.get(CHECK_AT_TEARDOWN, False):
            brooklet.assert_no_findings()
    finally:
        brooklet._restore_chaos()


@pytest.hookimpl(trylast=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Runs if the test has passed. A finding fails it here, or is an error if it comes as a fixture closes a client."""
    __tracebackhide__ = True
    marker = marker_of(item)
    if marker and marker.fail_on_findings:
        if SEED not in item.stash:
            pytest.fail("brooklet_chaos works only on a test function that uses Brooklet's kafka fixture.", False)
        getattr(item, "funcargs", {})["brooklet"].assert_no_findings()
        item.stash[CHECK_AT_TEARDOWN] = True


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    """Adds a failed test's chaos seed, and the report of each of its brokers unless the error has it already."""
    result: pytest.TestReport = (yield).get_result()
    if result.failed and SEED in item.stash:
        result.sections.append(
            ("Brooklet's chaos", f"To replay it, run the test with {SEED_OPTION}={item.stash[SEED]}")
        )
    if not result.failed or (call.excinfo and call.excinfo.errisinstance((WaitError, FindingsError))):
        return
    fixtures = (getattr(item, "funcargs", None) or {}).values()
    for broker in dict.fromkeys(value for value in fixtures if isinstance(value, Brooklet)):
        try:
            result.sections.append(("Brooklet's report", broker.report()))
        except BrookletError as error:
            result.sections.append(("Brooklet's log", f"{error}\n{broker.log()}"))
