// Calls every control on a real broker. The last test holds the requests that the others sent to openapi.yaml.
import assert from "node:assert/strict";
import childProcess, { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { test } from "node:test";
import { withBrooklet } from "brooklet/node-test";
import { javaCommand } from "../lib/runtime.js";
import { operationOf, operations, undescribed } from "./openapi.mjs";

/** @type {import("./openapi.mjs").Request[]} */
const sent = [];
const { end } = http.ClientRequest.prototype;
/** @type {(this: http.ClientRequest, body?: any) => http.ClientRequest} */
http.ClientRequest.prototype.end = function (body) {
  sent.push({ method: this.method, path: this.path, body: body && JSON.parse(body) });
  return Reflect.apply(end, this, [body]);
};

const brooklet = withBrooklet({ topics: ["orders:2"], brokers: 3, settings: { "brooklet.http.token": "a/b+c=" } });
const binary = Buffer.from([0xff, 0x00]);

/** @type {(records: import("brooklet").KafkaRecord[]) => (string | null)[]} */
const values = (records) => records.map((record) => record.value);

test("a record comes back as text and as bytes, and null differs from empty", async (t) => {
  const kafka = await brooklet(t);
  const written = await kafka.write("orders", [
    { key: "é", value: binary, headers: { a: binary, b: null }, partition: 1, timestamp: Date.now() },
    { key: binary, value: "", headers: [{ key: "a", value: "1" }], partition: 1 },
    { value: null, partition: 1 },
  ]);

  const [first, second, third] = written;
  assert.deepEqual([first?.key, first?.keyBytes, first?.valueBytes], ["é", Buffer.from("é"), binary]);
  assert.deepEqual(first?.headers, [
    { key: "a", value: "\ufffd\0", valueBytes: binary },
    { key: "b", value: null, valueBytes: null },
  ]);
  assert.deepEqual([second?.keyBytes, second?.value, second?.valueBytes], [binary, "", Buffer.alloc(0)]);
  assert.deepEqual([third?.key, third?.value, third?.valueBytes, third?.offset], [null, null, null, 2]);
  assert.deepEqual(await kafka.read("orders"), written);
  assert.deepEqual(await kafka.read("orders", { partition: 1, offset: 1, limit: 1 }), [second]);
});

test("a read or a wait is never cut short unasked", async (t) => {
  const kafka = await brooklet(t);
  await kafka.write("orders", Array(1001).fill({ value: "tea" }));
  assert.equal((await kafka.read("orders")).length, 1001);
  assert.equal((await kafka.awaitRecords("orders", 1001)).length, 1001);

  for (let i = 0; i < 4; i++) {
    await kafka.write("orders", Array(25_000).fill({ value: null }));
  }
  await assert.rejects(kafka.read("orders"), /too many records for one read/);
  await assert.rejects(kafka.awaitRecords("orders", 100_001), /100001 records found/);
});

test("time passes for retention and for the clock, and compaction can be forced", async (t) => {
  const kafka = await brooklet(t);
  await kafka.createTopic("prices", 1, { "cleanup.policy": "compact" });
  await kafka.write("prices", "tea", "1");
  await kafka.write("prices", "tea", "2");
  await kafka.compact("prices");
  assert.deepEqual(values(await kafka.read("prices")), ["2"]);

  await kafka.write("orders", "ada", "tea");
  const before = await kafka.clock();
  await kafka.advance({ days: 6, hours: 23 });
  assert.equal((await kafka.read("orders")).length, 1);
  await kafka.advance(2 * 3_600_000);
  assert.deepEqual(await kafka.read("orders"), []);
  assert.ok((await kafka.clock()).getTime() - before.getTime() >= 169 * 3_600_000);
});

test("faults are listed and removed", async (t) => {
  const kafka = await brooklet(t);
  const criteria = { api: "Produce", topic: "orders", partition: 0, clientId: "shop", broker: 1, times: 2 };
  const first = await kafka.inject({ effect: "error", error: "NOT_LEADER_OR_FOLLOWER", ...criteria });
  const second = await kafka.inject({ effect: "delay", delay: { seconds: 1.5 } });
  assert.equal(await first.hits(), 0);

  await first.remove();
  assert.deepEqual(
    (await kafka.faults()).map((fault) => fault.id),
    [second.id],
  );
  await assert.rejects(first.hits(), /has been removed/);
  await kafka.clearFaults();
  assert.deepEqual(await kafka.faults(), []);
});

test("records survive a full disk and a crash", async (t) => {
  const kafka = await brooklet(t);
  await kafka.write("orders", "ada", "tea");
  await kafka.fillDisk();
  await assert.rejects(kafka.write("orders", "ada", "jam"), { status: 409 });
  await kafka.freeDisk();
  await kafka.crash();
  assert.match(await kafka.report(), /has crashed/);
  await kafka.restart();
  assert.deepEqual(values(await kafka.read("orders")), ["tea"]);
});

test("a snapshot is restored by itself, by name, from a file or as the newest", async (t) => {
  const kafka = await brooklet(t);
  const folder = mkdtempSync(join(tmpdir(), "snapshot-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = relative(".", join(folder, "tea.zip"));
  await kafka.write("later", "ada", "tea");
  const snapshot = await kafka.snapshot({ name: "tea", file });
  await kafka.write("later", "ada", "jam");
  const newest = await kafka.snapshot();
  assert.deepEqual(
    (await kafka.snapshots()).map((each) => each.snapshot),
    [snapshot.snapshot, newest.snapshot],
  );

  await kafka.restore();
  assert.deepEqual(values(await kafka.read("later")), ["tea", "jam"]);
  for (const from of [snapshot, { name: "tea" }, { file }]) {
    await kafka.reset({ keepTopics: true });
    assert.deepEqual(await kafka.read("later"), []);
    await kafka.restore(from);
    assert.deepEqual(values(await kafka.read("later")), ["tea"]);
  }
  await kafka.reset();
  assert.deepEqual(await kafka.topics(), { orders: 2 });
});

test("the waits match records, and fail with the report", async (t) => {
  const kafka = await brooklet(t);
  const [tea, tombstone] = await kafka.write("orders", [
    { key: "ada", value: "tea", headers: { source: "web" }, partition: 0 },
    { key: binary, value: null, partition: 0 },
  ]);
  const all = { key: "ada", value: Buffer.from("tea"), headers: { source: "web" }, partition: 0, decode: true };

  assert.deepEqual(await kafka.awaitRecord("orders", all), tea);
  assert.deepEqual(await kafka.awaitRecord("orders", { value: null }), tombstone);
  assert.deepEqual(await kafka.awaitExactly("orders", 1, { valueContains: "te", quietPeriod: 1 }), [tea]);
  assert.deepEqual(await kafka.awaitQuiet("orders", { from: [1], quietPeriod: 1 }), [tombstone]);
  const timedOut = { name: "BrookletError", status: 422, message: /Brooklet at / };
  await assert.rejects(kafka.awaitRecords("orders", 3, { timeout: 1 }), timedOut);
  await assert.rejects(kafka.awaitAssigned("billing", { members: 2, timeout: 1 }), timedOut);
  await assert.rejects(kafka.awaitCommitted("billing", { timeout: 1 }), timedOut);
});

test("a name in a path stays a name", async (t) => {
  const kafka = await brooklet(t);
  for (const group of ["..", "a/b?c#d %é+"]) {
    const unknown = (/** @type {Error} */ error) => error.message.includes(`group '${group}'`);
    await assert.rejects(kafka.lag(group), unknown);
    await assert.rejects(kafka.expireMember(group, "shop"), unknown);
  }
});

test("records are written and read through a schema, and the registry's URL has the login", async (t) => {
  const kafka = await brooklet(t);
  const id = await kafka.registerSchema("a/b", "PROTOBUF", 'syntax = "proto3"; message Order { string item = 1; }');
  const json = '{"item":"tea"}';
  const [stored] = await kafka.write("orders", [{ key: json, keySubject: "a/b", value: json, valueSubject: "a/b" }]);

  assert.equal(stored?.valueBytes?.readInt32BE(1), id);
  assert.deepEqual(values(await kafka.read("orders", { decode: true })), [json]);
  await assert.rejects(kafka.registerSchema("bad", "AVRO", "{"), { status: 422, message: /schema/i });
  assert.match(kafka.schemaRegistryUrl, /^http:\/\/brooklet:a%2Fb%2Bc%3D@127/);
});

test("simulated brokers give up their partitions, and come back", async (t) => {
  const { brokers } = await brooklet(t);
  const running = async () => (await brokers.list()).filter((broker) => broker.running).map((broker) => broker.id);
  await brokers.moveCoordinator("billing", 2);
  await brokers.moveTransactionCoordinator("shop", 2);
  await brokers.moveLeader("orders", 1, 3);
  assert.equal(await brokers.leaderOf("orders", 1), 3);
  await brokers.restart(3);
  assert.notEqual(await brokers.leaderOf("orders", 1), 3);

  await brokers.stop(1);
  await brokers.crash(2);
  assert.deepEqual(await brokers.inSyncReplicasOf("orders", 1), [3]);
  await brokers.isolate(3);
  assert.deepEqual([await running(), await brokers.leaderOf("orders", 1)], [[], -1]);
  await brokers.heal(3);
  await brokers.restart(2);
  await brokers.restart(1);
  await brokers.rollingRestart();
  assert.deepEqual(await running(), [1, 2, 3]);

  await brokers.holdFollower(1);
  assert.equal((await brokers.list())[0]?.held, true);
  await brokers.releaseFollower(1);
  assert.equal((await brokers.list())[0]?.held, false);
  await assert.rejects(brokers.leaderOf("orders", 2), /no partition 2/);
});

/** @type {(kafka: import("brooklet").Brooklet, words: string) => [string, string[]]} */
const client = (kafka, words) =>
  javaCommand(["-XX:TieredStopAtLevel=1"], [...words.split(" "), "-b", kafka.bootstrapServers]);

test("under chaos, a consumer is killed once and started again", async (t) => {
  const kafka = await brooklet(t);
  await kafka.startChaos(1, ["consumer-kill"], "light");
  const consumer = await kafka.runConsumer("billing", ...client(kafka, "consume orders --group billing"));

  for (let sent = 0; sent < 20 && consumer.kills === 0; sent++) {
    await kafka.write("orders", null, "");
    await kafka.awaitCommitted("billing");
  }
  await kafka.awaitAssigned("billing");

  await consumer.stop();
  assert.equal(consumer.kills, 1);
  assert.deepEqual((await kafka.chaos()).kinds, ["consumer-kill"]);
});

test("chaos does not reach the next test, and a finding fails the assertion", async (t) => {
  const kafka = await brooklet(t);
  assert.equal((await kafka.chaos()).seed, null);
  await kafka.assertNoFindings();
  await kafka.inject({ effect: "loseReply", api: "Produce", times: 1 });
  execFileSync(...client(kafka, "produce orders --command-property enable.idempotence=false"), { input: "tea" });

  const [finding] = await kafka.findings();

  assert.deepEqual([finding?.kind, finding?.topic, finding?.group], ["duplicate-write", "orders", null]);
  assert.deepEqual(await kafka.suspicions(), []);
  await assert.rejects(kafka.assertNoFindings(), { name: "AssertionError", message: /enable.idempotence/ });
});

test("a consumer that cannot start, or fails by itself, is a failure", async (t) => {
  const kafka = await brooklet(t);
  await assert.rejects(kafka.runConsumer("billing", join(tmpdir(), "no such program")), { code: "ENOENT" });
  const spawned = t.mock.method(childProcess, "spawn");
  const script = "process.exit(Number(process.env.STATUS))";
  const consumer = await kafka.runConsumer("billing", process.execPath, ["-e", script], { env: { STATUS: "3" } });
  await once(/** @type {any} */ (spawned.mock.calls[0]).result, "exit");

  await assert.rejects(consumer.stop(), /'billing' exited with status 3/);
});

test("a mistake in an argument is refused, and writes nothing", async (t) => {
  const kafka = /** @type {any} */ (await brooklet(t));
  await assert.rejects(kafka.write("orders", "tea"), /has no value/);
  await assert.rejects(kafka.awaitRecord("orders", { key: null }), /null key/);
  for (const duration of ["P8D", { day: 8 }, {}, -1, NaN]) {
    await assert.rejects(kafka.advance(duration), /is not a duration/);
  }
  const count = sent.length;
  await assert.rejects(kafka.write("orders", [{ value: "tea", partiton: 1 }]), { status: 400, message: /partiton/ });
  await assert.rejects(kafka.read("orders", { ofset: 1 }), { status: 400, message: /ofset/ });
  assert.deepEqual(sent.splice(count).flatMap(undescribed), ["write.records.partiton", "read?ofset"]);
  assert.deepEqual(await kafka.read("orders"), []);
});

test("the tests above called every control in openapi.yaml, with only its paths and fields", () => {
  // The file leaves out the schema registry, whose API is Confluent's.
  const requests = sent.filter((request) => !request.path.startsWith("/subjects/"));
  const controls = operations.filter((operation) => operation.tags?.includes("controls"));
  const called = new Set(requests.map(operationOf));

  assert.notEqual(controls.length, 0);
  assert.deepEqual(
    controls.filter((control) => !called.has(control)).map((control) => control.operationId),
    [],
  );
  assert.deepEqual(requests.flatMap(undescribed), []);
});
