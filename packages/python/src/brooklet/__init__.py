"""A Kafka-compatible broker for tests. `Brooklet` starts one, and has its controls."""

from brooklet._brokers import Brokers, Node
from brooklet._brooklet import Brooklet
from brooklet._chaos import Chaos, Finding
from brooklet._consumer import RunningConsumer
from brooklet._errors import BrookletError, FindingsError, WaitError
from brooklet._faults import Fault, InjectedFault
from brooklet._records import NewRecord, Record

__all__ = [
    "Brokers",
    "Brooklet",
    "BrookletError",
    "Chaos",
    "Fault",
    "Finding",
    "FindingsError",
    "InjectedFault",
    "NewRecord",
    "Node",
    "Record",
    "RunningConsumer",
    "WaitError",
]
