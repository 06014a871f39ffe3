// The routes of /api/v1. The types are generated from openapi.yaml.

/** @import {Api, Body} from 'brooklet-api' */

import { watched } from "./banner.js";

const TOKEN_KEY = "brooklet.token";
/** A GET that has had no response for this long is aborted, so that a dead connection is replaced. */
const READ_TIMEOUT_MS = 60_000;

/** A call that failed. The status is 0 if the broker did not answer. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {string} given It is kept for every tab until signing out. A wrong one never replaces another. */
export async function signIn(given) {
  const token = given.trim().replace(/[^!-~]/g, "?");
  const isWrong = await call("GET", "/broker", undefined, token).then(
    () => false,
    (failure) => failure instanceof Refusal && failure.status === 401,
  );
  if (!isWrong || !hasToken()) localStorage.setItem(TOKEN_KEY, token);
}

export function signOut() {
  localStorage.removeItem(TOKEN_KEY);
}

export function hasToken() {
  return localStorage.getItem(TOKEN_KEY) !== null;
}

/** @param {() => unknown} action It runs when another tab signs in or out. */
export function whenTokenChanges(action) {
  addEventListener("storage", ({ key }) => (key === TOKEN_KEY || key === null) && action());
}

/**
 * A template tag that escapes each value as a part of a URL.
 * @param {TemplateStringsArray} fixed
 * @param {(string | number)[]} values
 */
export function path(fixed, ...values) {
  return String.raw(fixed, ...values.map(encodeURIComponent));
}

/** @param {unknown} failure It is thrown again, unless it says that what was asked for does not exist. */
export function nullIfMissing(failure) {
  if (failure instanceof Refusal && failure.status === 404) return null;
  throw failure;
}

/** @type {typeof request} */
const call = (method, route, body, token) => request(method, `api/v1${route}`, body, token);

/**
 * @param {string} method
 * @param {string} route From the root of the HTTP port, without the first slash.
 * @param {object} [body]
 */
export async function request(method, route, body, token = localStorage.getItem(TOKEN_KEY)) {
  // A browser resolves such a segment even when it is escaped, and the call would reach another group.
  if (/\/\.\.?(\/|$)/.test(route)) {
    throw new Refusal(400, 'A browser cannot ask for the name "." or "..". Use the command line.');
  }
  const sent = fetch(route, {
    method,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
    signal: method === "GET" ? AbortSignal.timeout(READ_TIMEOUT_MS) : null,
  });
  const response = await watched(sent).catch(() => {
    throw new Refusal(0, "The broker does not answer. Is it still running?");
  });
  const answer = await watched(response.json()).catch(() => {
    throw new Refusal(response.ok ? 0 : response.status, `The broker answered with status ${response.status} alone.`);
  });
  if (!response.ok) throw new Refusal(response.status, answer.error ?? answer.message);
  return answer;
}

export const api = {
  /** @type {() => Promise<Api['Broker']>} */
  broker: () => call("GET", "/broker"),
  /** @type {() => Promise<Api['Cluster']>} */
  cluster: () => call("GET", "/cluster"),
  /** @type {() => Promise<{topics: Api['Topic'][]}>} */
  topics: () => call("GET", "/topics?internal=true"),
  /** @type {(body: Body<'/api/v1/topics'>) => Promise<unknown>} */
  createTopic: (body) => call("POST", "/topics", body),
  /** @type {(topic: string) => Promise<{topic: Api['Topic'], settings: Api['Setting'][]}>} */
  topic: (topic) => call("GET", path`/topics/${topic}`),
  /** @type {(topic: string) => Promise<unknown>} */
  deleteTopic: (topic) => call("DELETE", path`/topics/${topic}`),
  /** @type {(topic: string, name: string, value: string | null) => Promise<unknown>} */
  configure: (topic, name, value) => call("POST", path`/topics/${topic}/settings`, { settings: { [name]: value } }),
  /** @type {(topic: string, partitions: number) => Promise<unknown>} */
  grow: (topic, partitions) => call("POST", path`/topics/${topic}/partitions`, { partitions }),
  /** @type {(topic: string, body: Body<'/api/v1/topics/{topic}/search'>) => Promise<Api['Search']>} */
  search: (topic, body) => call("POST", path`/topics/${topic}/search`, body),
  /** @type {(topic: string, partition: number, offset: number) => Promise<{records: Api['Record'][]}>} Not decoded. */
  firstCommitted: (topic, partition, offset) =>
    call("GET", path`/topics/${topic}/records?partition=${partition}&offset=${offset}&limit=1`),
  /** @type {(topic: string, records: {partition: number, offset: number}[]) => Promise<{states: Api['FoundRecord']['transaction'][]}>} */
  transactionStates: (topic, records) =>
    call("POST", path`/topics/${topic}/transaction-states`, {
      records: records.map(({ partition, offset }) => ({ partition, offset })),
    }),
  /** @type {(topic: string, first: number, limit: number) => Promise<{partitions: Api['PartitionDetail'][]}>} */
  partitions: (topic, first, limit) => call("GET", path`/topics/${topic}/partitions?partition=${first}&limit=${limit}`),
  /** @type {(topic: string, record: Api['NewRecord']) => Promise<{records: [Api['Record']]}>} */
  produce: (topic, record) => call("POST", path`/topics/${topic}/records`, { records: [record] }),
  /** @type {(topic: string, first: number, limit: number) => Promise<{offsets: Api['GroupOffset'][], offline: number[]}>} */
  offsets: (topic, first, limit) => call("GET", path`/topics/${topic}/offsets?partition=${first}&limit=${limit}`),
  /** @type {(topic: string, partition: number, skip: number, limit: number) => Promise<Api['Log']>} */
  log: (topic, partition, skip, limit) =>
    call("GET", path`/topics/${topic}/partitions/${partition}/segments?skip=${skip}&limit=${limit}`),
  /** @type {(topic: string, partition: number, segment: number, offset: number) => Promise<Api['Batches']>} */
  segment: (topic, partition, segment, offset) =>
    call("GET", path`/topics/${topic}/partitions/${partition}/segments/${segment}?offset=${offset}`),
  /** @type {() => Promise<{groups: Api['GroupSummary'][], offline: number[]}>} */
  groups: () => call("GET", "/groups"),
  /** @type {(group: string) => Promise<Api['Group']>} */
  group: (group) => call("GET", path`/groups/${group}`),
  /** @type {(group: string) => Promise<unknown>} */
  deleteGroup: (group) => call("DELETE", path`/groups/${group}`),
  /** @type {(group: string, body: Body<'/api/v1/groups/{group}/offsets'>) => Promise<{offsets: Api['Move'][]}>} */
  resetOffsets: (group, body) => call("POST", path`/groups/${group}/offsets`, body),
  /** @type {() => Promise<{transactions: Api['Transaction'][], offline: number[]}>} */
  transactions: () => call("GET", "/transactions"),
  /** @type {() => Promise<{clients: Api['Client'][]}>} */
  clients: () => call("GET", "/clients"),
  /** @type {(id: string) => Promise<Api['ClientDetail']>} */
  client: (id) => call("GET", path`/clients/${id}`),
  /** @type {() => Promise<{findings: Api['Finding'][], suspicions: Api['Finding'][]}>} */
  findings: () => call("GET", "/findings"),
  /** @type {() => Promise<Api['Chaos']>} */
  chaos: () => call("GET", "/chaos"),
};
