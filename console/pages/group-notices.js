// Why a group's lag is unknown, or cannot fall.

/** @import {Api} from 'brooklet-api' */

import { api } from "../api.js";
import { h } from "../dom.js";
import * as format from "../format.js";

/** @param {Api['Standing']} at */
export function isPastEnd({ offset, endOffset }) {
  return offset !== null && endOffset !== null && offset > endOffset;
}

/** @param {Api['Standing']} at */
export function isBeforeStart({ offset, startOffset }) {
  return offset !== null && startOffset !== null && offset < startOffset;
}

/** @param {Api['Group']} group */
export async function groupNotices({ partitions }) {
  /**
   * @param {(at: Api['Standing']) => boolean} test
   * @param {(where: string) => string} text
   */
  const notice = (test, text) => {
    const found = partitions.filter(test);
    return found.length > 0 && h("p", { class: "notice" }, text(format.partitions(found)));
  };
  const producerIds = new Set(partitions.flatMap((at) => at.blockingProducerId ?? []));
  const { transactions } = producerIds.size > 0 ? await api.transactions() : { transactions: [] };
  const blocks = [...producerIds].map((id) => {
    const open = transactions.find((each) => each.producerId === id);
    const whose = open
      ? `The transaction of ${format.name(open.transactionalId)}, open for ${format.duration(open.ageMs)},`
      : `An open transaction of producer ${id}`;
    return notice(
      (at) => at.blockingProducerId === id,
      (where) =>
        `${whose} holds the group back in ${where}: a read_committed consumer gets nothing more until it ends.`,
    );
  });
  return [
    notice(
      isPastEnd,
      (where) =>
        `The offset is past the end of the log in ${where}. A consumer will go where its auto.offset.reset says, ` +
        "or skip records if the log grows past the offset first.",
    ),
    notice(isBeforeStart, (where) => `Records of ${where} were deleted before the group had committed them.`),
    notice(
      (at) => at.offset === null && at.lag === null && at.endOffset !== null,
      (where) => `The group has no offset in ${where}, so its lag there is unknown.`,
    ),
    notice(
      (at) => at.endOffset === null,
      (where) => `No leader of ${where} is online, so the lag there is unknown.`,
    ),
    ...blocks,
    notice(
      (at) => at.commitPending,
      (where) =>
        `An open transaction has new offsets for ${where}. They count once it commits, and a new member waits for that.`,
    ),
  ];
}
