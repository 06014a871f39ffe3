// Checks that chaos catches each bug for the right reason, and passes each twin. Its argument is the twins' seeds.
import { AssertionError } from "node:assert";
import { Brooklet } from "brooklet";
import { everyOrderIsPlaced, everyPurchaseEarnsPoints } from "./tests.mjs";

/**
 * @typedef {object} Pair
 * @property {string} name
 * @property {(kafka: Brooklet) => Promise<void>} test
 * @property {string} reason The kind of a finding, or the message of the test's own assertion.
 * @property {Brooklet} kafka
 */

/** @type {Pair[]} */
const pairs = [
  { name: "checkout", test: everyOrderIsPlaced, reason: "client-per-record", kafka: await Brooklet.start() },
  { name: "points", test: everyPurchaseEarnsPoints, reason: "the account's points", kafka: await Brooklet.start() },
];

/**
 * Runs the test, and returns how many seconds it took.
 * @type {(pair: Pair, seed?: number) => Promise<number>}
 */
async function run({ test, kafka }, seed) {
  await kafka.stopChaos();
  await kafka.reset();
  if (seed !== undefined) {
    await kafka.startChaos(seed);
  }
  const started = performance.now();
  await test(kafka);
  return (performance.now() - started) / 1000;
}

/** @param {Pair} pair */
async function catchBug(pair) {
  const { name, reason, kafka } = pair;
  await run(pair);
  for (let seed = 1; seed <= 5; seed++) {
    try {
      await run(pair, seed);
      if (!(await kafka.findings()).some((finding) => finding.kind === reason)) {
        continue;
      }
    } catch (failure) {
      if (!(failure instanceof AssertionError && failure.message.startsWith(reason))) {
        throw failure;
      }
    }
    return `${name}: seed ${seed} caught the bug: ${reason}`;
  }
  throw new Error(`No seed caught ${name} by '${reason}'.\n${await kafka.report()}`);
}

/** @param {Pair} pair */
async function passTwin(pair) {
  const seeds = Number(process.argv[2]);
  const plainRuns = 1 + Math.floor(seeds / 10);
  let plain = 0;
  for (let i = 0; i < plainRuns; i++) {
    plain += (await run(pair)) / plainRuns;
  }
  let chaos = 0;
  const failures = [];
  for (let seed = 1; seed <= seeds; seed++) {
    try {
      chaos += (await run(pair, seed)) / seeds;
      await pair.kafka.assertNoFindings();
    } catch (failure) {
      failures.push(`The twin of ${pair.name} failed under seed ${seed}: ${failure}`);
    }
  }
  if (failures.length > 0) {
    throw new Error(failures.join("\n"));
  }
  const times = `${chaos.toFixed(2)} s each, and ${plain.toFixed(2)} s without chaos`;
  return `${pair.name}: ${seeds} seeds passed the twin, in ${times}`;
}

process.env.BUGS = "true";
console.log((await Promise.all(pairs.map(catchBug))).join("\n"));
process.env.BUGS = "false";
console.log((await Promise.all(pairs.map(passTwin))).join("\n"));
await Promise.all(pairs.map(({ kafka }) => kafka.close()));
