// An ephemeral broker with the test controls, for the tests that freeze, rewind or restart it. It ends with the tests.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { origins } from "./browser.js";

const [java, ...program] = process.env.BROOKLET_COMMAND.split("\n");

let running;
let child;

async function start(httpPort) {
  const settings = [`brooklet.http.port=${httpPort}`, "brooklet.test.controls=true"];
  const options = [
    "--ephemeral",
    "--port",
    "0",
    "--exit-with-parent",
    ...settings.flatMap((each) => ["--override", each]),
  ];
  child = spawn(java, [...program, "start", ...options], { stdio: ["pipe", "pipe", "ignore"] });
  for await (const line of createInterface({ input: child.stdout })) {
    const url = /console +(http\S+)/.exec(line)?.[1];
    if (url) {
      [child, child.stdin, child.stdout].forEach((handle) => handle.unref());
      return url;
    }
  }
  throw new Error("The broker did not start.");
}

export async function ownBroker() {
  const url = await (running ??= start(0));
  origins.add(new URL(url).origin);
  return {
    url,
    signal: (name) => child.kill(name),
    async restart() {
      child.ref();
      child.kill();
      await once(child, "exit");
      await start(new URL(url).port);
    },
  };
}
