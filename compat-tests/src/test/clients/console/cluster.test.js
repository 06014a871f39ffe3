import assert from "node:assert/strict";
import { call, inBrowser, nodeLinks, rowWith, see, shoot } from "./browser.js";

async function signInAt(page, link, route) {
  await page.goto(link);
  await page.locator(".facts dd").first().waitFor();
  await page.goto(`${new URL(link).origin}/#${route}`);
}

/** Has one node lead the Raft groups that the test picks, so that they stay put. */
async function lead(link, isWanted) {
  const { groups } = await call("/cluster", undefined, link);
  for (const { name } of groups.filter(isWanted)) await call(`/cluster/groups/${name}/lead`, {}, link);
}

inBrowser("a node that is not the coordinator answers for the groups and transactions", async (page) => {
  await lead(nodeLinks[0], (group) => group.coordinates.length > 0);
  await signInAt(page, nodeLinks[1], "/groups");
  await see(page, "No groups yet");
  await signInAt(page, nodeLinks[1], "/transactions");
  await see(page, "No open transactions");
  await signInAt(page, nodeLinks[1], "/groups/billing");
  await see(page, "There is no group 'billing'");
});

inBrowser("each node's role, replicas and leaders are shown", async (page) => {
  await lead(nodeLinks[0], (group) => group.partitions > 0);
  const [{ replicas }] = (await call("/cluster", undefined, nodeLinks[0])).nodes;
  await signInAt(page, nodeLinks[1], "/cluster");
  await rowWith(page, new RegExp(`^1VoterServing.*${replicas}${replicas}$`)).waitFor();
  await rowWith(page, new RegExp(`^2 .this one.VoterServing.*${replicas}0$`)).waitFor();
  await shoot(page, "cluster");
});

inBrowser("a total or a list that lacks offline partitions says so", async (page) => {
  const topic = { name: "orders", partitions: 3, cleanupPolicy: "delete", offsets: 10, sizeBytes: 700 };
  await page.route("**/api/v1/topics?*", (route) =>
    route.fulfill({ json: { topics: [{ ...topic, offlinePartitions: 2 }] } }),
  );
  await page.route("**/api/v1/groups", (route) => route.fulfill({ json: { groups: [], offline: [0, 4] } }));
  await signInAt(page, nodeLinks[0], "/topics");
  await rowWith(page, "2 offline partitions", "At least 10", "At least 700").waitFor();
  await shoot(page, "offline-partitions");
  await signInAt(page, nodeLinks[0], "/groups");
  await see(page, "Some groups may be missing: __consumer_offsets has 2 offline partitions.");
  assert.equal(await page.locator(".empty").count(), 0);
});

inBrowser("each partition's leader is shown", async (page) => {
  await call("/topics", { name: "spread", partitions: 2 }, nodeLinks[0]);
  const { partitions } = await call("/topics/spread/partitions", undefined, nodeLinks[0]);
  for (const { partition, raftGroup } of partitions) await lead(nodeLinks[partition], ({ name }) => name === raftGroup);
  await signInAt(page, nodeLinks[0], "/topics/spread/partitions");
  await rowWith(page, /^0Node 1[12], [12]/).waitFor();
  await rowWith(page, /^1Node 2/).waitFor();
  await shoot(page, "partitions");
  await page.getByRole("link", { name: "Log" }).click();

  await see(page.getByLabel("Partition 1"), "led by node 2");
});

inBrowser("clients that fail to log in are shown with the reason, and their requests as refused", async (page) => {
  await signInAt(page, nodeLinks[0], "/clients");
  await rowWith(page, "mistyped", "Authentication with PLAIN failed").waitFor();
  await shoot(page, "failed-logins");
  assert.equal(await page.getByText("No client is connected").count(), 0);
  await rowWith(page, "anonymous", "before authenticating").getByRole("link").click();

  await rowWith(page, /Metadata v\d/, "closed without a reply").waitFor();
  await shoot(page, "refused-request");
});
