import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { path, type Api } from "./api.js";
import { toIso } from "./duration.js";

const KILL_POINT_LIMIT_MS = 3_600_000;
const STOP_LIMIT_MS = 10_000;

export interface ConsumerOptions {
  /** Variables to add to those of this process. */
  env?: Record<string, string>;
  cwd?: string;
}

/** A consumer in a child process, which is killed at the broker's kill point and started again. */
export class RunningConsumer {
  readonly #api: Api;
  readonly #group: string;
  readonly #spawn: () => ChildProcess;
  #child: ChildProcess | undefined;
  #isArmed = false;
  #kills = 0;
  #failure: Error | undefined;
  #stopped: Promise<void> | undefined;

  /** @internal */
  constructor(api: Api, group: string, command: string, args: string[], { env, cwd, ...unknown }: ConsumerOptions) {
    if (Object.keys(unknown).length > 0) {
      throw new TypeError(`runConsumer has no option ${Object.keys(unknown)[0]}: give env or cwd.`);
    }
    this.#api = api;
    this.#group = group;
    // All its output goes to standard error, since node:test sends its results over standard output.
    this.#spawn = () => spawn(command, args, { env: { ...process.env, ...env }, cwd, stdio: ["ignore", 2, 2] });
  }

  /** How often it has been killed and started again. */
  get kills(): number {
    return this.#kills;
  }

  /** @internal */
  async start(): Promise<void> {
    this.#isArmed = (await this.#api.post<{ armed: boolean }>(path`groups/${this.#group}/kill-point`, {})).armed;
    try {
      await this.#startProcess();
    } catch (error) {
      await this.stop();
      throw error;
    }
    if (this.#isArmed) {
      this.#restartAtKillPoint().catch((cause: Error) => this.#fail(`was not restarted: ${cause.message}`));
    }
  }

  /** Terminates the process, and rejects if it had failed by itself. */
  stop(): Promise<void> {
    return (this.#stopped ??= this.#stop());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #stop(): Promise<void> {
    const failure = this.#failure;
    if (this.#isArmed) {
      // A broker that has stopped has no kill point.
      await this.#api.delete(path`groups/${this.#group}/kill-point`).catch(() => {});
    }
    const limit = AbortSignal.timeout(STOP_LIMIT_MS);
    limit.onabort = () => this.#child?.kill("SIGKILL");
    await this.#end("SIGTERM");
    limit.onabort = null;
    if (failure) {
      throw failure;
    }
  }

  async #startProcess(): Promise<void> {
    const child = (this.#child = this.#spawn());
    child.on("exit", (status, signal) => {
      if (!child.killed && status !== 0) {
        this.#fail(`exited with ${signal ?? `status ${status}`}: see its output.`);
      }
    });
    await once(child, "spawn");
  }

  async #restartAtKillPoint(): Promise<void> {
    const body = { group: this.#group, timeout: toIso(KILL_POINT_LIMIT_MS) };
    const { reached } = await this.#api.post<{ reached: boolean }>("await/kill-point", body, KILL_POINT_LIMIT_MS);
    if (reached && !this.#stopped && !this.#failure) {
      await this.#end("SIGKILL");
      if (!this.#stopped) {
        this.#kills++;
        await this.#startProcess();
      }
    }
  }

  async #end(signal: NodeJS.Signals): Promise<void> {
    const child = this.#child;
    if (child?.pid !== undefined && child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, "exit");
    }
  }

  #fail(what: string): void {
    this.#failure ??= new Error(`The consumer of group '${this.#group}' ${what}`);
  }
}
