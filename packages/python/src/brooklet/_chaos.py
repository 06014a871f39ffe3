"""What the broker says of its chaos, and of its clients' bugs."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Chaos:
    """The seed is None while chaos is off. `faults` has the last 100 of the `fault_count` that hit."""

    seed: int | None
    kinds: list[str]
    intensity: str
    fault_count: int
    faults: list[str]


@dataclass(frozen=True)
class Finding:
    """A bug in a client, such as a duplicate-write, with its evidence and the change that fixes it."""

    kind: str
    client_id: str
    group: str | None
    topic: str | None
    partition: int | None
    offsets: list[int]
    count: int
    evidence: str
    fix: str


def decode_chaos(json: dict[str, Any]) -> Chaos:
    return Chaos(json["seed"], json["kinds"], json["intensity"], json["faultCount"], json["faults"])


def decode_finding(json: dict[str, Any]) -> Finding:
    same = ("kind", "group", "topic", "partition", "offsets", "count", "evidence", "fix")
    return Finding(client_id=json["clientId"], **{name: json[name] for name in same})
