// Where groups or transactions are, for a node of a cluster that does not coordinate them all.

/** @import {Api} from 'brooklet-api' */

import { h } from "../dom.js";

const TOPICS = { groups: "__consumer_offsets", transactions: "__transaction_state" };

/**
 * @param {Api['Cluster']} cluster
 * @param {'groups' | 'transactions'} what
 * @returns {HTMLElement | null} Null if this node has them all.
 */
export function coordinatorNotice({ nodeId, nodes, groups }, what) {
  const leaders = new Set(
    groups.filter((group) => group.coordinates.includes(TOPICS[what])).map((each) => each.leader),
  );
  const places = nodes
    .filter(({ id }) => id !== nodeId && leaders.has(id))
    .map(({ id, addresses }) =>
      addresses.length > 0 ? `node ${id} (for Kafka clients: ${addresses.join(", ")})` : `node ${id}`,
    );
  if (places.length === 0 && !leaders.has(null)) return null;
  const some = leaders.has(nodeId);
  return h(
    "p",
    { class: "notice" },
    `This is node ${nodeId}, which coordinates ${some ? "only some" : "none"} of the ${what}. `,
    places.length > 0 && `${some ? "The others" : "They"} are on ${places.join(" and ")}: open the console there. `,
    leaders.has(null) && "No node can show those whose coordinator is being elected. ",
    h("a", { href: "#/cluster" }, "See the cluster"),
  );
}
