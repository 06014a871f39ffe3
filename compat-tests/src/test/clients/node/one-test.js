// The benchmark's small test with kafkajs. It takes an address and topic names, and prints each test's milliseconds.
import { Buffer } from "node:buffer";
import { performance } from "node:perf_hooks";
import { argv, stdout } from "node:process";
import kafkajs from "kafkajs";

const { Kafka, logLevel } = kafkajs;

/**
 * @param {string} address
 * @param {string} name
 */
async function runOneTest(address, name) {
  const kafka = new Kafka({ brokers: [address], logLevel: logLevel.NOTHING });
  const producer = kafka.producer();
  await producer.connect();
  await producer.send({ topic: name, messages: [{ value: Buffer.alloc(100) }] });
  await producer.disconnect();
  const consumer = kafka.consumer({ groupId: name });
  await consumer.connect();
  await consumer.subscribe({ topic: name, fromBeginning: true });
  await new Promise((resolve, reject) => {
    consumer.on(consumer.events.COMMIT_OFFSETS, resolve);
    consumer.run({ eachMessage: async () => {} }).catch(reject);
  });
  await consumer.disconnect();
}

for (const topic of argv.slice(3)) {
  const start = performance.now();
  await runOneTest(argv[2], topic);
  stdout.write(`${performance.now() - start}\n`);
}
