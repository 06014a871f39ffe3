// Drives Confluent's JavaScript client, through its promise API.
import { createRequire } from "node:module";
import confluent from "@confluentinc/kafka-javascript";
import { follow } from "./script.js";
import { adminVerbs, messagesOf, read, runTransactions, using } from "./shared-api.js";

/** @import { Step } from "./script.js" */

const SETTINGS = {
  address: "bootstrap.servers",
  security: "security.protocol",
  authority: "ssl.ca.location",
  certificate: "ssl.certificate.location",
  privateKey: "ssl.key.location",
  mechanism: "sasl.mechanism",
  user: "sasl.username",
  password: "sasl.password",
  codec: "compression.codec",
  idempotent: "enable.idempotence",
  transactionalId: "transactional.id",
  isolation: "isolation.level",
  groupProtocol: "group.protocol",
};

/** @param {Step} step */
function client(step) {
  const given = Object.entries(SETTINGS).filter(([name]) => name in step);
  const settings = Object.fromEntries(given.map(([name, setting]) => [setting, step[name]]));
  if (step.token) {
    const token = { tokenValue: step.token, lifetime: Date.now() + 600_000, principal: "client" };
    settings.oauthbearer_token_refresh_cb = async () => token;
  }
  return new confluent.KafkaJS.Kafka({ ...settings, log_level: 4 });
}

/** @param {Step} step */
function newConsumer(step) {
  return client(step).consumer({ "group.id": step.group, "auto.offset.reset": "earliest", "fetch.wait.max.ms": 20 });
}

/** @param {Step} step */
function join(step) {
  return using(newConsumer(step), async (consumer) => {
    await consumer.subscribe({ topics: [step.topic] });
    return read(consumer, step);
  });
}

await follow({
  async version() {
    return [createRequire(import.meta.url)("@confluentinc/kafka-javascript/package.json").version];
  },
  async produce(step) {
    await using(client(step).producer(), (producer) => producer.send({ topic: step.topic, messages: messagesOf(step) }));
  },
  transact: (step) =>
    using(newConsumer({ address: step.address, group: step.group }), (consumer) =>
      using(client(step).producer(), (producer) => runTransactions(producer, step, { consumer })),
    ),
  consume: join,
  join,
  ...adminVerbs((step) => client(step).admin(), {}),
});
