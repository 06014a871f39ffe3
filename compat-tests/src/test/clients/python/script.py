"""Follows a script of the client matrix. The Java package io.brooklet.compat.matrix describes the format."""

import sys
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path

Step = dict[str, str]
Verb = Callable[[Step], Iterable[object] | None]


class LacksError(Exception):
    """The client has no way to do what a step asks."""


def show(
    partition: int, offset: int, key: bytes | None, value: bytes, headers: Iterable[tuple[str, bytes]] | None
) -> str:
    pairs = ",".join(f"{name}={content.decode()}" for name, content in headers or [])
    return f"{partition}|{offset}|{(key or b'').decode()}|{value.decode()}|{pairs}"


def headers_of(step: Step) -> list[tuple[str, bytes]]:
    return [("trace", step["trace"].encode())] if "trace" in step else []


def transactions_of(step: Step) -> Iterable[tuple[bytes, int, bool]]:
    """Each transaction's value, the offset that it sends, and whether it commits."""
    offset = 1
    for value in step["values"].split(","):
        commits = value != "aborted"
        yield value.encode(), offset, commits
        offset += commits


def follow(*verbs: Verb) -> None:
    by_name = {verb.__name__: verb for verb in verbs}
    given_up = set()
    for line in Path(sys.argv[1]).read_text().splitlines():
        step = dict(field.split("=", 1) for field in line.split("\t"))
        if step["feature"] not in given_up and not _take(step, by_name.get(step["do"])):
            given_up.add(step["feature"])


def _take(step: Step, verb: Verb | None) -> bool:
    def say(kind: str, text: object) -> None:
        print(f"@{step['feature']}\t{kind}\t{text}", flush=True)

    try:
        if verb is None:
            raise LacksError("no such call")
        for seen in verb(step) or []:
            say("saw", seen)
    except LacksError as lack:
        say("lacks", lack)
        return False
    except Exception as failure:  # noqa: BLE001 - The test judges the failure, and the other features still run.
        traceback.print_exc()
        say("failed", repr(failure))
        return False
    say("done", step["do"])
    return True
