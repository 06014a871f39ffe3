import pytest

pytest_plugins = ["pytester"]

TESTS = """
import pytest

@pytest.mark.parametrize("damage", ["crash", "fill_disk", "topics", "crash"] * 2)
def test_starts_empty(kafka, damage):
    assert kafka.topics() == {}
    kafka.write("orders", "tea")
    getattr(kafka, damage)()

def test_fails(kafka):
    kafka.write("invoices", "tea")
    assert False

def test_waits_in_vain(kafka):
    kafka.await_records("orders", timeout=0)
"""


@pytest.mark.parametrize("options", [[], ["-n", "2"]])
def test_each_test_gets_an_empty_broker_and_a_failure_gets_the_report_once(pytester, options):
    pytester.makepyfile(TESTS)

    result = pytester.runpytest_subprocess(*options, timeout=120)

    result.assert_outcomes(passed=8, failed=2)
    result.stdout.fnmatch_lines(["*- Brooklet's report -*", "*invoices: 1 committed record*"])
    assert result.stdout.str().count("Brooklet's report") == 1


def test_a_project_can_give_the_broker_options(pytester):
    pytester.mkdir("seed").joinpath("prices.jsonl").write_text('{"value": "1"}')
    pytester.makeconftest("""
        import pytest
        from brooklet import Brooklet

        @pytest.fixture(scope="session")
        def brooklet():
            with Brooklet(topics={"orders": 3}, seed="seed") as broker:
                yield broker
    """)
    pytester.makepyfile("def test_it(kafka): assert kafka.topics() == {'orders': 3, 'prices': 1}")

    pytester.runpytest_subprocess(timeout=120).assert_outcomes(passed=1)


CHAOS_TESTS = """
import pytest
from brooklet import Fault
from confluent_kafka import Producer

@pytest.fixture
def producer(kafka):
    producer = Producer({"bootstrap.servers": kafka.bootstrap_servers, "linger.ms": 60_000})
    kafka.inject(Fault.lose_reply(), api="Produce", times=1)
    yield producer
    producer.flush(30)

@pytest.mark.brooklet_chaos(seeds=2, kinds=["throttle"], intensity="light")
def test_repeats(kafka, request):
    chaos = kafka.chaos()
    assert (request.node.callspec.id, chaos.kinds, chaos.intensity) == (f"seed{chaos.seed}", ["throttle"], "light")

def test_is_plain(kafka, pytestconfig):
    assert kafka.chaos().seed == pytestconfig.getoption("brooklet_chaos_seed")

@pytest.mark.brooklet_chaos(seeds=1, kinds=["consumer-kill"])
@pytest.mark.parametrize("flush", [True, False])
def test_duplicates(producer, flush):
    producer.produce("orders", "tea")
    if flush:
        producer.flush(30)
"""


def test_the_chaos_marker_repeats_a_test_and_checks_its_findings(pytester):
    pytester.makepyfile(CHAOS_TESTS)

    result = pytester.runpytest_subprocess("--strict-markers", timeout=120)

    result.assert_outcomes(passed=4, failed=1, errors=1)
    result.stdout.fnmatch_lines(["*FindingsError: *duplicate-write*", "*--brooklet-chaos-seed=1"] * 2)
    replay = pytester.runpytest_subprocess("--brooklet-chaos-seed=7", "-vk", "not duplicates", timeout=120)
    replay.assert_outcomes(passed=2)
    replay.stdout.fnmatch_lines(["*test_repeats?seed7? PASSED*"])
