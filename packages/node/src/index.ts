/// <reference lib="esnext.disposable" preserve="true" />
/// <reference types="node" preserve="true" />
export { BrookletError } from "./api.js";
export type { StartOptions } from "./broker-process.js";
export type { Brokers } from "./brokers.js";
export { Brooklet } from "./brooklet.js";
export type { ConsumerOptions, RunningConsumer } from "./consumer.js";
export type { Duration } from "./duration.js";
export type { Content, KafkaRecord, NewHeaders, NewRecord, RecordMatch } from "./records.js";
export type * from "./types.js";
