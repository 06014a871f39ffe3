import type { Api } from "./api.js";
import { RunningConsumer, type ConsumerOptions } from "./consumer.js";
import type { Chaos } from "./types.js";

/** Changes a broker's chaos and runs its consumers. Both outlast a reset, so it remembers how to undo them. */
export class ChaosControls {
  readonly #consumers: RunningConsumer[] = [];
  #original: Chaos | undefined;

  constructor(private readonly api: Api) {}

  /** A null seed stops chaos. */
  async set({ seed, kinds, intensity }: Partial<Chaos>): Promise<void> {
    this.#original ??= await this.api.get<Chaos>("chaos");
    await (seed === null ? this.api.delete("chaos") : this.api.command("chaos", { seed, kinds, intensity }));
  }

  /** Returns to the chaos that the broker started with. */
  async restore(): Promise<void> {
    if (this.#original) {
      await this.set(this.#original);
      this.#original = undefined;
    }
  }

  async runConsumer(group: string, command: string, args: string[], options: ConsumerOptions = {}) {
    const consumer = new RunningConsumer(this.api, group, command, args, options);
    await consumer.start();
    this.#consumers.push(consumer);
    return consumer;
  }

  /** A consumer's failure is for the caller of its `stop`. */
  async stopConsumers(): Promise<void> {
    await Promise.allSettled(this.#consumers.splice(0).map((consumer) => consumer.stop()));
  }
}
