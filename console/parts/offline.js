// What an answer lacks while partitions are offline.

/** @import {Api} from 'brooklet-api' */

import { h } from "../dom.js";
import * as format from "../format.js";

const TOPICS = { groups: "__consumer_offsets", transactions: "__transaction_state" };

/**
 * @param {Api['OfflineCoordinators']} offline
 * @param {'groups' | 'transactions'} what
 * @returns {HTMLElement | null} Null if the list is whole.
 */
export function incompleteListNotice(offline, what) {
  if (offline.length === 0) return null;
  return h(
    "p",
    { class: "notice" },
    `Some ${what} may be missing: ${TOPICS[what]} has ${format.count(offline.length, "offline partition")}. `,
    h("a", { href: `#/topics/${TOPICS[what]}/partitions` }, "See why"),
  );
}

/**
 * @param {string} total A sum over the partitions that are online.
 * @param {number} offlinePartitions
 */
export function atLeast(total, offlinePartitions) {
  return offlinePartitions > 0 ? `At least ${total}` : total;
}
