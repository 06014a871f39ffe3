import { Brooklet, type StartOptions } from "./index.js";

/** The brokers of one test file. Tests that run in turn reuse one, and tests that overlap get one each. */
export class BrokerPool {
  readonly #all: Promise<Brooklet>[] = [];
  readonly #idle: Brooklet[] = [];

  constructor(private readonly options: StartOptions) {}

  /** Starts the first broker, so that the first test's time limit need not cover that. */
  async open(): Promise<void> {
    this.#idle.push(await this.#start());
  }

  /** An empty broker, which no other test has until it is released. */
  async acquire(): Promise<Brooklet> {
    const kafka = this.#idle.pop();
    if (!kafka || kafka.isClosed) {
      return this.#start();
    }
    await kafka.recycle();
    return kafka;
  }

  release(kafka: Brooklet): void {
    this.#idle.push(kafka);
  }

  async close(): Promise<void> {
    // A start that failed has already failed its test.
    await Promise.allSettled(this.#all.splice(0).map(async (started) => (await started).close()));
  }

  #start(): Promise<Brooklet> {
    const started = Brooklet.start(this.options);
    this.#all.push(started);
    return started;
  }
}

/** The report to add to a test's failure, or null if a wait has put it in the failure's message already. */
export async function reportFor(kafka: Brooklet, message: string): Promise<string | null> {
  if (message.includes(`Brooklet at ${kafka.bootstrapServers}`)) {
    return null;
  }
  return kafka.report().catch((error: Error) => `Brooklet has no report. ${error.message}`);
}
