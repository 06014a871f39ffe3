// The nodes, and who leads each Raft group, as this node sees them.

/** @import {Api} from 'brooklet-api' */

import { api } from "../api.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { badge, emptyState, heading, section } from "../parts/page.js";
import { numeric, table } from "../parts/table.js";

/** @type {Record<string, string>} */
const COORDINATED = {
  __consumer_offsets: "groups",
  __transaction_state: "transactions",
  __share_group_state: "share groups' records",
};

/** @param {import('../visit.js').Visit} visit */
export async function clusterPage(visit) {
  const nodes = h("div", {});
  const groups = h("div", {});
  await visit.keep(async () => {
    const cluster = await api.cluster();
    show(nodes, table(nodeColumns(cluster), cluster.nodes));
    show(
      groups,
      cluster.groups.length > 0
        ? table(groupColumns(), cluster.groups)
        : cluster.nodes.length > 1
          ? emptyState("These brokers are simulated", "One process serves them all, from one copy of the data.")
          : emptyState("This broker is alone", "To replicate, list three nodes in controller.quorum.voters."),
    );
  });
  return [heading({ title: "Cluster" }), section("Nodes", nodes), section("Raft groups", groups)];
}

/**
 * @param {Api['Cluster']} cluster
 * @returns {import('../parts/table.js').Column<Api['Node']>[]}
 */
function nodeColumns({ nodeId }) {
  return [
    { title: "Node", value: (node) => (node.id === nodeId ? `${node.id} (this one)` : node.id) },
    { title: "Role", value: (node) => (node.voter ? "Voter" : "Non-voter") },
    { title: "State", cell: (node) => (node.serving ? badge("Serving", "good") : badge("Out of touch", "bad")) },
    { title: "Addresses", kind: "wide wraps", value: (node) => node.addresses.join(", ") },
    numeric("Replicas", (node) => node.replicas),
    numeric("Leaders", (node) => node.leaders),
  ];
}

/** @returns {import('../parts/table.js').Column<Api['RaftGroup']>[]} */
function groupColumns() {
  return [
    { title: "Group", value: (group) => group.name },
    { title: "Leader", cell: ({ leader }) => (leader === null ? badge("None", "bad") : `Node ${leader}`) },
    numeric("Epoch", (group) => group.epoch),
    numeric("Partitions", (group) => group.partitions),
    {
      title: "Coordinates",
      kind: "wide wraps",
      value: (group) => group.coordinates.map((topic) => COORDINATED[topic] ?? topic).join(", "),
    },
    { title: "Replicas", kind: "wraps", cell: (group) => group.replicas.flatMap((each) => [replicaBadge(each), " "]) },
  ];
}

/** @param {Api['Replica']} replica */
function replicaBadge({ nodeId, inSync, lagEntries }) {
  const lag = lagEntries > 0 ? `, ${format.number(lagEntries)} behind` : "";
  return badge(`Node ${nodeId} ${inSync ? "in sync" : "out of sync"}${lag}`, inSync ? "good" : "warn");
}
