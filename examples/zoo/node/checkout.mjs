// Places orders. The bug: it connects a new producer for each one.
import { client, hasBugs } from "./zoo.mjs";

/** @param {string} servers */
export function openCheckout(servers) {
  const kafka = client(servers, "checkout");
  /** @type {import("kafkajs").Producer | undefined} */
  let producer;

  async function close() {
    await producer?.disconnect();
    producer = undefined;
  }

  /** @param {string} order */
  async function place(order) {
    if (!producer) {
      producer = kafka.producer({ idempotent: true });
      await producer.connect();
    }
    await producer.send({ topic: "orders", messages: [{ value: order }] });
    if (hasBugs()) {
      await close();
    }
  }

  return { place, close };
}
