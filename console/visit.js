// A page's lifetime. It runs the page's periodic refreshes, and cancels them when the user navigates away.

import { Refusal } from "./api.js";
import { setBanner } from "./banner.js";

const REFRESH_MS = 2000;

export class Visit {
  /** Whether the page stays open when what it shows has been deleted, in case that is created again. */
  awaitsSubject = false;
  #ended = false;
  /** @type {object[]} */
  #works = [];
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
    this.#works.forEach((work) => setBanner(work, null));
  }

  /**
   * Runs the work now, and again after each pause while the page is seen. Only the first run's failure is thrown: a
   * broker that restarts is waited for.
   * @param {() => Promise<void>} work
   * @returns {Promise<() => Promise<void>>} What runs it out of turn.
   */
  async keep(work, pauseMs = REFRESH_MS) {
    await work();
    this.#works.push(work);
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
    try {
      await work();
      setBanner(work, null);
    } catch (failure) {
      if (this.#ended) return;
      const endings = this.awaitsSubject ? [401] : [401, 404];
      if (failure instanceof Refusal && endings.includes(failure.status)) return this.#onFailure(failure);
      setBanner(work, messageOf(failure));
    }
  }
}

/** @param {unknown} failure */
export function messageOf(failure) {
  return failure instanceof Error ? failure.message : String(failure);
}
