import { AssertionError } from "node:assert";
import { resolve } from "node:path";
import { Api, BrookletError, path } from "./api.js";
import { BrokerProcess, type StartOptions } from "./broker-process.js";
import { Brokers } from "./brokers.js";
import { ChaosControls } from "./chaos.js";
import type { ConsumerOptions, RunningConsumer } from "./consumer.js";
import { toIso, toMs, type Duration } from "./duration.js";
import { matchToJson, recordFromJson, recordToJson } from "./records.js";
import type { Content, JsonRecord, KafkaRecord, NewRecord } from "./records.js";
import type { Chaos, Fault, FaultStatus, Finding, GroupLag, InjectedFault, Snapshot } from "./types.js";
import type { QuietWaitOptions, ReadOptions, RecordWaitOptions, WaitOptions } from "./types.js";

/** The most that the broker returns from one call. */
const MAX_RECORDS = 100_000;

type Records = { records: JsonRecord[] };

/**
 * A broker in a child process, on a free loopback port and with temporary data, that a test controls. A call that it
 * refuses has changed nothing, and rejects with a {@link BrookletError}. So does a wait that fails, with the report.
 */
export class Brooklet {
  /** The addresses for a client, as `host:port` with commas between. */
  readonly bootstrapServers: string;
  /** The URL for a serializer. If the broker needs a login, the URL has one in it. */
  readonly schemaRegistryUrl: string;
  /** The URL of the console and the HTTP API. */
  readonly httpUrl: string;
  /** The controls of the simulated brokers. */
  readonly brokers: Brokers;
  readonly #process: BrokerProcess;
  readonly #api: Api;
  readonly #chaos: ChaosControls;

  /** Starts a broker, which serves by the time this resolves. It ends at `close`, or when this process does. */
  static async start(options: StartOptions = {}): Promise<Brooklet> {
    const process = new BrokerProcess(options);
    return new Brooklet(process, new Api(await process.awaitReady()));
  }

  private constructor(process: BrokerProcess, api: Api) {
    const { bootstrapServers, httpUrl, schemaRegistryUrl, httpToken } = api.addresses;
    const login = httpToken ? `brooklet:${encodeURIComponent(httpToken)}@` : "";
    this.bootstrapServers = bootstrapServers;
    this.schemaRegistryUrl = schemaRegistryUrl.replace("://", `://${login}`);
    this.httpUrl = httpUrl;
    this.brokers = new Brokers(api);
    this.#process = process;
    this.#api = api;
    this.#chaos = new ChaosControls(api);
  }

  /** Whether its process has ended. A `crash` does not end it. */
  get isClosed(): boolean {
    return this.#process.isStopped;
  }

  /** Creates a topic, which must not exist. The settings have Kafka's names, such as `cleanup.policy`. */
  createTopic(name: string, partitions?: number, settings?: StartOptions["settings"]): Promise<void> {
    return this.#api.command("topics", { name, partitions, settings });
  }

  /** The number of partitions of each topic but the internal ones, by name. */
  async topics(): Promise<Record<string, number>> {
    const { topics } = await this.#api.get<{ topics: { name: string; partitions: number }[] }>("topics");
    return Object.fromEntries(topics.map(({ name, partitions }) => [name, partitions]));
  }

  /** Writes one record without a client, and returns it as it was stored. A null value is a tombstone. */
  write(topic: string, key: Content, value: Content): Promise<KafkaRecord>;
  /** Writes records, all or none. A topic that does not exist is created, as it would be for a producer. */
  write(topic: string, records: NewRecord[]): Promise<KafkaRecord[]>;
  async write(topic: string, keyOrRecords: Content | NewRecord[], value?: Content): Promise<unknown> {
    if (!Array.isArray(keyOrRecords)) {
      return (await this.write(topic, [{ key: keyOrRecords, value: value as Content }]))[0];
    }
    if (keyOrRecords.some((record) => record.value === undefined)) {
      throw new TypeError("A record has no value: give write(topic, key, value), or write(topic, [{ key, value }]).");
    }
    const body = { records: keyOrRecords.map(recordToJson) };
    const { records } = await this.#api.post<Records>(path`topics/${topic}/records`, body);
    return records.map((record) => recordFromJson(topic, record));
  }

  /** All that a `read_committed` consumer would get from the topic now, by partition and then by offset. */
  async read(topic: string, options: ReadOptions = {}): Promise<KafkaRecord[]> {
    const query = { ...options, limit: options.limit ?? MAX_RECORDS };
    const { records } = await this.#api.get<Records>(path`topics/${topic}/records`, query);
    if (options.limit === undefined && records.length === MAX_RECORDS) {
      throw new RangeError(`The topic '${topic}' has too many records for one read: give partition, offset and limit.`);
    }
    return records.map((record) => recordFromJson(topic, record));
  }

  /** Registers a schema unless it exists, and returns its id. Schemas outlive a reset. */
  async registerSchema(subject: string, schemaType: "AVRO" | "PROTOBUF" | "JSON", schema: string): Promise<number> {
    const route = path`subjects/${subject}/versions`;
    return (await this.#api.postToRegistry<{ id: number }>(route, { schemaType, schema })).id;
  }

  /** Ages all stored data, and resolves once the retention, compaction and timeouts that fall due have run. */
  async advance(by: Duration): Promise<void> {
    await this.#api.command("clock/advance", { by: toIso(by) });
  }

  /** The time for the application under test: the real time plus all that was advanced. A reset does not undo that. */
  async clock(): Promise<Date> {
    return new Date((await this.#api.get<{ timestamp: number }>("clock")).timestamp);
  }

  /** Compacts all of a compacted topic now, up to its first open transaction. */
  compact(topic: string): Promise<void> {
    return this.#api.command(path`topics/${topic}/compact`);
  }

  /** Applies the fault to matching requests from now on. If several faults match, only the oldest applies. */
  async inject(fault: Fault): Promise<InjectedFault> {
    const body = "delay" in fault ? { ...fault, delay: toIso(fault.delay) } : fault;
    const { id, rule } = await this.#api.post<FaultStatus>("faults", body);
    const hits = async () => {
      const status = (await this.faults()).find((other) => other.id === id);
      if (!status) {
        throw new BrookletError(`The fault '${rule}' has been removed: ask for its hits before that.`, 404);
      }
      return status.hits;
    };
    return { id, hits, remove: () => this.#api.delete(path`faults/${id}`) };
  }

  /** The faults, oldest first, with those that are spent. */
  async faults(): Promise<FaultStatus[]> {
    return (await this.#api.get<{ faults: FaultStatus[] }>("faults")).faults;
  }

  clearFaults(): Promise<void> {
    return this.#api.delete("faults");
  }

  /** Removes a group member, named by client id or member id, as if its session had timed out. */
  expireMember(group: string, member: string): Promise<void> {
    return this.#api.command(path`groups/${group}/expire`, { member });
  }

  /** Has every write to the data directory fail until `freeDisk`. Records can still be read. */
  fillDisk(): Promise<void> {
    return this.#api.command("disk/fill");
  }

  freeDisk(): Promise<void> {
    return this.#api.command("disk/free");
  }

  /** Stops the broker as `kill -9` would. Its port refuses connections until `restart`. */
  crash(): Promise<void> {
    return this.#api.command("crash");
  }

  /** Starts the broker again on the same port, recovering its files. If it is running, it is stopped cleanly first. */
  restart(): Promise<void> {
    return this.#api.command("restart");
  }

  /** Gives clients the faults of a healthy Kafka, on the seed's schedule. The default is all kinds. */
  startChaos(seed: number, kinds?: string[], intensity?: Chaos["intensity"]): Promise<void> {
    return this.#chaos.set({ seed, kinds, intensity });
  }

  stopChaos(): Promise<void> {
    return this.#chaos.set({ seed: null });
  }

  /** The seed, and the faults that have hit. */
  chaos(): Promise<Chaos> {
    return this.#api.get("chaos");
  }

  /** The bugs that clients' requests have proved since the last reset. They need no chaos. */
  async findings(): Promise<Finding[]> {
    return (await this.#api.get<{ findings: Finding[] }>("findings")).findings;
  }

  /** What looks like a bug, but is not proved. */
  async suspicions(): Promise<Finding[]> {
    return (await this.#api.get<{ suspicions: Finding[] }>("findings")).suspicions;
  }

  /** Rejects with an `AssertionError` that has the report, if there are findings. Suspicions do not count. */
  async assertNoFindings(): Promise<void> {
    const kinds = new Set((await this.findings()).map((finding) => finding.kind));
    if (kinds.size > 0) {
      throw new AssertionError({ message: `Brooklet has findings: ${[...kinds].join(", ")}.\n${await this.report()}` });
    }
  }

  /** Runs a group's consumer as a child process. Under chaos, it is killed at one of its first commits and restarted. */
  runConsumer(group: string, command: string, args?: string[], options?: ConsumerOptions): Promise<RunningConsumer> {
    return this.#chaos.runConsumer(group, command, args ?? [], options);
  }

  /** @internal Resets the broker for another test, and undoes what outlasts a reset. */
  async recycle(): Promise<void> {
    await this.#chaos.stopConsumers();
    await this.reset();
    await this.#chaos.restore();
  }

  /** Deletes all records, topics, groups and faults, and then creates the start options' topics and loads the seed. */
  reset(options: { keepTopics?: boolean } = {}): Promise<void> {
    return this.#api.command("reset", options);
  }

  /** Copies all that is stored, under a name and to a `.zip` file if those are given. Clients see a quick restart. */
  snapshot(options: { name?: string; file?: string } = {}): Promise<Snapshot> {
    return this.#api.post("snapshot", withAbsoluteFile(options));
  }

  /** The snapshots, oldest first. */
  async snapshots(): Promise<Snapshot[]> {
    return (await this.#api.get<{ snapshots: Snapshot[] }>("snapshots")).snapshots;
  }

  /** Returns to a snapshot, which is the newest by default. */
  restore(from: Snapshot | { name: string } | { file: string } | Record<string, never> = {}): Promise<void> {
    const isSnapshot = Object.hasOwn(from, "snapshot");
    return this.#api.command("restore", isSnapshot ? { ...from, name: undefined } : withAbsoluteFile(from));
  }

  /** Waits until a group has so many members, 1 by default, and is fetching from all its partitions. */
  async awaitAssigned(group: string, options: WaitOptions & { members?: number } = {}): Promise<void> {
    await this.#await("assigned", { ...options, group });
  }

  /** Waits until a group has committed, or a share group acknowledged, every committed record of its topics. */
  async awaitCommitted(group: string, options: WaitOptions = {}): Promise<void> {
    await this.#await("committed", { ...options, group });
  }

  /** Waits for a record that matches, and returns the first that is found. */
  async awaitRecord(topic: string, options: RecordWaitOptions = {}): Promise<KafkaRecord> {
    return (await this.awaitRecords(topic, 1, options))[0] as KafkaRecord;
  }

  /** Waits for so many records that match, and returns the first so many that are found. */
  awaitRecords(topic: string, count: number, options: RecordWaitOptions = {}): Promise<KafkaRecord[]> {
    return this.#awaitMatches("records", topic, options, count);
  }

  /** Waits for so many records that match, and then checks that no other arrives in the quiet period. */
  awaitExactly(topic: string, count: number, options: QuietWaitOptions = {}): Promise<KafkaRecord[]> {
    return this.#awaitMatches("exactly", topic, options, count);
  }

  /** Waits until no record that matches has arrived for the quiet period, and returns those that there are. */
  awaitQuiet(topic: string, options: QuietWaitOptions = {}): Promise<KafkaRecord[]> {
    return this.#awaitMatches("quiet", topic, options);
  }

  /** A group's committed offsets, and how many committed records it has still to commit. */
  lag(group: string): Promise<GroupLag> {
    return this.#api.get(path`groups/${group}/lag`);
  }

  /** A diagnostic text: likely mistakes, topics, groups, lag, faults and recent requests. Its wording may change. */
  report(): Promise<string> {
    return this.#api.get("report");
  }

  /** Stops the broker and the processes of `runConsumer`, and deletes its data. A second call does nothing. */
  async close(): Promise<void> {
    await this.#chaos.stopConsumers();
    await this.#process.stop();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #await<T>(what: string, body: Pick<QuietWaitOptions, "timeout" | "quietPeriod"> & Record<string, unknown>) {
    const { timeout, quietPeriod } = body;
    const json = { ...body, timeout: toIso(timeout), quietPeriod: toIso(quietPeriod) };
    return this.#api.post<T>(`await/${what}`, json, toMs(timeout ?? 30_000) + toMs(quietPeriod ?? 500));
  }

  async #awaitMatches(what: string, topic: string, options: QuietWaitOptions, count?: number): Promise<KafkaRecord[]> {
    const body = { ...matchToJson(options), topic, count, limit: options.limit ?? MAX_RECORDS };
    const found = await this.#await<Records & { count: number }>(what, body);
    if (found.records.length < Math.min(found.count, options.limit ?? Infinity)) {
      throw new RangeError(`The ${found.count} records found in '${topic}' are too much to return: give a low limit.`);
    }
    return found.records.map((record) => recordFromJson(topic, record));
  }
}

function withAbsoluteFile(options: object): object {
  const { file } = options as { file?: string };
  return file ? { ...options, file: resolve(file) } : options;
}
