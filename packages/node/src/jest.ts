import type { EnvironmentContext, JestEnvironmentConfig } from "@jest/environment";
import type { Circus } from "@jest/types";
import { TestEnvironment } from "jest-environment-node";
import { Brooklet, type StartOptions } from "./index.js";
import { reportFor } from "./pool.js";

declare global {
  /** The test file's broker, which is reset before each test. */
  var kafka: Brooklet;
}

/**
 * Jest's Node environment, with a broker for the test file in the global `kafka`. The start options are under
 * `brooklet` in the environment's options.
 */
export default class BrookletEnvironment extends TestEnvironment {
  readonly #options: StartOptions;
  #kafka: Brooklet | undefined;

  constructor(config: JestEnvironmentConfig, context: EnvironmentContext) {
    super(config, context);
    this.#options = config.projectConfig.testEnvironmentOptions.brooklet ?? {};
  }

  override async setup(): Promise<void> {
    await super.setup();
    this.global.kafka = this.#kafka = await Brooklet.start(this.#options);
  }

  async handleTestEvent(event: Circus.Event): Promise<void> {
    if (event.name === "test_started") {
      await this.#prepare(event.test).catch((error) => event.test.errors.push(error));
    } else if (event.name === "test_done" && event.test.errors.length > 0 && this.#kafka) {
      const report = await reportFor(this.#kafka, event.test.errors.join());
      if (report) {
        event.test.errors.push(Object.assign(new Error(report), { stack: report }));
      }
    }
  }

  override async teardown(): Promise<void> {
    await this.#kafka?.close();
    await super.teardown();
  }

  async #prepare(test: Circus.TestEntry): Promise<void> {
    if (test.concurrent) {
      throw new Error(
        "Concurrent tests cannot share the global kafka. Remove .concurrent, or move the test to a file without " +
          "this environment and call Brooklet.start() in it.",
      );
    } else if (this.#kafka?.isClosed) {
      this.global.kafka = this.#kafka = await Brooklet.start(this.#options);
    } else {
      await this.#kafka?.recycle();
    }
  }
}
