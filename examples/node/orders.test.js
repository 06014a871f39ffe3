import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Kafka, logLevel } from "kafkajs";

/** Runs a throwaway broker for as long as the work takes, and gives that its address. */
async function withBrooklet(topic, work) {
  const folder = mkdtempSync(join(tmpdir(), "brooklet-"));
  const readyFile = join(folder, "ready.json");
  const options = ["--ephemeral", "--port", "0", "--topic", topic, "--ready-file", readyFile, "--exit-with-parent"];
  const broker = spawn(process.env.BROOKLET ?? "brooklet", options, { stdio: ["ignore", "ignore", "inherit"] });
  await once(broker, "spawn");
  const exited = once(broker, "exit");
  try {
    while (!existsSync(readyFile)) {
      assert.equal(broker.exitCode, null, "Brooklet has stopped: see its output.");
      await setTimeout(10);
    }
    await work(JSON.parse(readFileSync(readyFile, "utf8")).bootstrapServers);
  } finally {
    broker.kill();
    await exited;
    rmSync(folder, { recursive: true });
  }
}

// In a checkout, the command builds Brooklet first.
test("an order reaches its group", { timeout: 300_000 }, () =>
  withBrooklet("orders", async (address) => {
    const kafka = new Kafka({ brokers: [address], logLevel: logLevel.ERROR });
    const producer = kafka.producer();
    await producer.connect();
    await producer.send({ topic: "orders", messages: [{ value: "tea" }] });
    await producer.disconnect();

    const consumer = kafka.consumer({ groupId: "billing", maxWaitTimeInMs: 100 });
    await consumer.subscribe({ topic: "orders", fromBeginning: true });
    const order = await new Promise((resolve, reject) => {
      consumer.run({ eachMessage: async ({ message }) => resolve(message.value.toString()) }).catch(reject);
    });
    await consumer.disconnect();

    assert.equal(order, "tea");
  }),
);
