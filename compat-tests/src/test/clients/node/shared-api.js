// What kafkajs and Confluent's client do alike, since the second follows the API of the first.

/** @import { Step } from "./script.js" */

/**
 * Connects a producer, consumer or admin client for the length of some work.
 * @template T
 * @param {{ connect(): Promise<void>, disconnect(): Promise<void> }} client
 * @param {(client: any) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function using(client, work) {
  await client.connect();
  try {
    return await work(client);
  } finally {
    await client.disconnect();
  }
}

/** @param {Step} step */
export function messagesOf(step) {
  const headers = step.trace ? { trace: step.trace } : undefined;
  return step.values.split(",").map((value) => ({ key: step.key, value, headers }));
}

/**
 * @param {any} producer
 * @param {Step} step
 * @param {object} group how the client names a group to `sendOffsets`
 */
export async function runTransactions(producer, step, group) {
  let offset = 1;
  for (const message of messagesOf(step)) {
    const transaction = await producer.transaction();
    await transaction.send({ topic: step.topic, messages: [message] });
    const topics = [{ topic: step.source, partitions: [{ partition: 0, offset: `${offset}` }] }];
    await transaction.sendOffsets({ ...group, topics });
    if (message.value === "aborted") {
      await transaction.abort();
    } else {
      await transaction.commit();
      offset++;
    }
  }
}

/**
 * Reads in a group, which is the only way that these clients have. They commit what was read by the time they disconnect.
 * @param {any} consumer one that has subscribed
 * @param {Step} step
 * @returns {Promise<string[]>}
 */
export function read(consumer, step) {
  const records = [];
  return new Promise((resolve, reject) => {
    const eachMessage = async ({ partition, message }) => {
      const headers = Object.entries(message.headers ?? {}).map(([name, value]) => `${name}=${value}`);
      records.push([partition, message.offset, message.key ?? "", message.value, headers].join("|"));
      if (records.length === Number(step.count)) {
        resolve(records);
      }
    };
    consumer.run({ eachMessage }).catch(reject);
  });
}

/**
 * @param {(step: Step) => any} newAdmin
 * @param {Record<string, (admin: any, step: Step) => Promise<unknown[] | void>>} ownCalls
 * @returns {import("./script.js").Verbs}
 */
export function adminVerbs(newAdmin, ownCalls) {
  const calls = {
    async lookup(admin, step) {
      return (await admin.fetchTopicOffsetsByTimestamp(step.topic, Number(step.time))).map((found) => found.offset);
    },
    async create(admin, { topic, partitions, name, value }) {
      await admin.createTopics({
        topics: [{ topic, numPartitions: Number(partitions), configEntries: [{ name, value }] }],
      });
    },
    async describe(admin, { topic }) {
      const described = await admin.fetchTopicMetadata({ topics: [topic] });
      return (described.topics ?? described).map((each) => each.partitions.length);
    },
    async remove(admin, { topic }) {
      await admin.deleteTopics({ topics: [topic] });
    },
    async truncate(admin, { topic, offset }) {
      // kafkajs looks for the leader in metadata that it has not yet fetched.
      await admin.fetchTopicMetadata({ topics: [topic] });
      await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset }] });
    },
    async groups(admin) {
      return (await admin.listGroups()).groups.map((group) => group.groupId);
    },
    ...ownCalls,
  };
  const verbOf = (call) => (step) => using(newAdmin(step), (admin) => call(admin, step));
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, verbOf(call)]));
}
