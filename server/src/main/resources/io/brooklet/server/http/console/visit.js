// One stay on a page, and the refreshes that end with it.

import { Refusal } from "./api.js";
import { part } from "./dom.js";

const REFRESH_MS = 2000;

export class Visit {
  #ended = false;
  #onFailure;

  /** @param {(failure: Refusal) => void} onFailure Told when the subject is gone, or the token is not right. */
  constructor(onFailure) {
    this.#onFailure = onFailure;
  }

  get ended() {
    return this.#ended;
  }

  end() {
    this.#ended = true;
    part("trouble").hidden = true;
  }

  /**
   * Runs the work now, and again after each pause while the page is seen. Only the first run's failure is thrown: a
   * broker that restarts is waited for.
   * @param {() => Promise<void>} work
   * @returns {Promise<() => Promise<void>>} What runs it out of turn.
   */
  async keep(work, pauseMs = REFRESH_MS) {
    await work();
    const refresh = () => this.#attempt(work);
    const turn = async () => {
      if (!document.hidden) await refresh();
      if (!this.#ended) setTimeout(turn, pauseMs);
    };
    setTimeout(turn, pauseMs);
    return refresh;
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    if (this.#ended) return;
    const trouble = part("trouble");
    try {
      await work();
      trouble.hidden = true;
    } catch (failure) {
      if (this.#ended) return;
      if (failure instanceof Refusal && [401, 404].includes(failure.status)) return this.#onFailure(failure);
      trouble.textContent = `${messageOf(failure)} This page may be out of date.`;
      trouble.hidden = false;
    }
  }
}

/** @param {unknown} failure */
export function messageOf(failure) {
  return failure instanceof Error ? failure.message : String(failure);
}
