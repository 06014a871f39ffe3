// The test of each pair. zoo.test.mjs runs them with node:test.
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openCheckout } from "./checkout.mjs";

/** @param {import("brooklet").Brooklet} kafka */
export async function everyOrderIsPlaced(kafka) {
  await kafka.createTopic("orders");
  const orders = Array.from({ length: 25 }, (_, i) => `order-${i}`);

  const checkout = openCheckout(kafka.bootstrapServers);
  try {
    for (const order of orders) {
      await checkout.place(order);
    }
  } finally {
    await checkout.close();
  }

  const placed = (await kafka.read("orders")).map((record) => record.value);
  assert.deepEqual(placed, orders);
}

/** @param {import("brooklet").Brooklet} kafka */
export async function everyPurchaseEarnsPoints(kafka) {
  await kafka.createTopic("purchases");
  await kafka.write("purchases", Array(20).fill({ value: "5" }));
  const folder = await mkdtemp(join(tmpdir(), "points-"));
  const account = join(folder, "ada.json");
  await writeFile(account, JSON.stringify({ points: 0, lastOffset: -1 }));

  const program = join(import.meta.dirname, "points.mjs");
  const points = await kafka.runConsumer("points", process.execPath, [program, kafka.bootstrapServers, account]);
  try {
    await kafka.awaitCommitted("points");
    assert.equal(JSON.parse(await readFile(account, "utf8")).points, 100, "the account's points");
  } finally {
    await points.stop();
    await rm(folder, { recursive: true });
  }
}
