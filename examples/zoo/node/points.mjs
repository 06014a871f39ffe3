// Adds loyalty points to an account in a file. The bug: a record that comes again after a restart is added again.
import { readFile, rename, writeFile } from "node:fs/promises";
import { client, hasBugs } from "./zoo.mjs";

const [servers, file] = process.argv.slice(2);

/** @param {import("kafkajs").EachMessagePayload} purchase */
async function addPoints({ message }) {
  const account = JSON.parse(await readFile(file, "utf8"));
  if (!hasBugs()) {
    if (Number(message.offset) <= account.lastOffset) {
      return;
    }
    account.lastOffset = Number(message.offset);
  }
  account.points += Number(message.value);
  await writeFile(`${file}.new`, JSON.stringify(account));
  await rename(`${file}.new`, file);
}

const consumer = client(servers, "points").consumer({ groupId: "points", maxWaitTimeInMs: 100 });
await consumer.subscribe({ topic: "purchases", fromBeginning: true });
await consumer.run({ autoCommitThreshold: 2, eachMessage: addPoints });
