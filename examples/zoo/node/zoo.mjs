// What both applications do alike.
import { Kafka, logLevel } from "kafkajs";

/** Chooses between each application with its bug and its mended twin. */
export function hasBugs() {
  return process.env.BUGS === "true";
}

/** @type {(servers: string, clientId: string) => Kafka} */
export function client(servers, clientId) {
  return new Kafka({ brokers: servers.split(","), clientId, logLevel: logLevel.NOTHING });
}
