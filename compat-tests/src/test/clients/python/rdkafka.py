"""The settings of librdkafka, which is inside both kcat and confluent-kafka."""

from script import Step

_NAMES = {
    "address": "bootstrap.servers",
    "security": "security.protocol",
    "authority": "ssl.ca.location",
    "certificate": "ssl.certificate.location",
    "privateKey": "ssl.key.location",
    "mechanism": "sasl.mechanism",
    "user": "sasl.username",
    "password": "sasl.password",
    "codec": "compression.codec",
    "idempotent": "enable.idempotence",
    "transactionalId": "transactional.id",
    "isolation": "isolation.level",
    "groupProtocol": "group.protocol",
}
CONSUMING = {"auto.offset.reset": "earliest", "fetch.wait.max.ms": "20", "check.crcs": "true"}


def settings_of(step: Step) -> dict[str, str]:
    return {setting: step[name] for name, setting in _NAMES.items() if name in step}
