"""The settings that kafka-python and aiokafka have in common."""

import ssl
from typing import Any

from script import LacksError, Step

_NAMES = {
    "address": "bootstrap_servers",
    "security": "security_protocol",
    "mechanism": "sasl_mechanism",
    "user": "sasl_plain_username",
    "password": "sasl_plain_password",
    "codec": "compression_type",
    "transactionalId": "transactional_id",
    "isolation": "isolation_level",
}
CONSUMING = {"auto_offset_reset": "earliest", "enable_auto_commit": False, "fetch_max_wait_ms": 20}


def settings_of(step: Step) -> dict[str, Any]:
    if "groupProtocol" in step:
        raise LacksError("only the classic protocol")
    settings: dict[str, Any] = {setting: step[name] for name, setting in _NAMES.items() if name in step}
    if "idempotent" in step:
        settings["enable_idempotence"] = True
    if "authority" in step:
        settings["ssl_context"] = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        settings["ssl_context"].load_verify_locations(step["authority"])
    if "certificate" in step:
        settings["ssl_context"].load_cert_chain(step["certificate"], step["privateKey"])
    return settings
