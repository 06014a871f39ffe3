"""Drives kcat, with one process for each step."""

import json
import re
import subprocess

from rdkafka import CONSUMING, settings_of
from script import LacksError, Step, follow

FORMAT = "%p|%o|%k|%s|%h\n"


def kcat(step: Step, *arguments: str, settings: dict[str, str] | None = None, lines: str = "") -> list[str]:
    if "token" in step:
        raise LacksError("no option takes a token")
    if "groupProtocol" in step:
        raise LacksError("its librdkafka is older than the protocol")
    options = [f"-X{name}={value}" for name, value in (settings_of(step) | (settings or {})).items()]
    run = subprocess.run(
        ["kcat", *options, *arguments], input=lines, capture_output=True, text=True, timeout=30, check=False
    )
    if run.returncode != 0:
        raise RuntimeError(run.stderr)
    return run.stdout.splitlines()


def version(step: Step) -> list[str]:
    """Without the last number, which the system's package decides."""
    return re.findall(r"^Version (\d+\.\d+)", "\n".join(kcat(step, "-V")), re.MULTILINE)


def produce(step: Step) -> None:
    headers = ["-H", f"trace={step['trace']}"] if "trace" in step else []
    kcat(step, "-P", "-t", step["topic"], "-k", step["key"], *headers, lines=step["values"].replace(",", "\n") + "\n")


def consume(step: Step) -> list[str]:
    return kcat(step, "-C", "-t", step["topic"], "-e", "-f", FORMAT, settings=CONSUMING)


def join(step: Step) -> list[str]:
    return kcat(step, "-G", step["group"], "-c", step["count"], "-f", FORMAT, step["topic"], settings=CONSUMING)


def lookup(step: Step) -> list[str]:
    return [line.split()[-1] for line in kcat(step, "-Q", "-t", f"{step['topic']}:0:{step['time']}")]


def describe(step: Step) -> list[int]:
    return [len(topic["partitions"]) for topic in json.loads(kcat(step, "-L", "-J", "-t", step["topic"])[0])["topics"]]


follow(version, produce, consume, join, lookup, describe)
