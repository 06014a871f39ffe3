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

inBrowser("a node that is not the coordinator says where the groups and transactions are", async (page) => {
  await lead(nodeLinks[0], (group) => group.coordinates.length > 0);
  const [{ address }] = (await call("/broker", undefined, nodeLinks[0])).listeners;
  for (const what of ["groups", "transactions"]) {
    await signInAt(page, nodeLinks[1], `/${what}`);
    await see(page, `This is node 2, which coordinates none of the ${what}. They are on node 1 (`);
    await see(page, address);
    await shoot(page, `${what}-elsewhere`);
    assert.equal(await page.locator(".empty").count(), 0);
  }
  await signInAt(page, nodeLinks[1], "/groups/billing");
  await see(page, "Node 1 is the coordinator for group 'billing'");
  await signInAt(page, nodeLinks[0], "/groups");
  await see(page, "No groups yet");
});

inBrowser("each partition's leader is shown", async (page) => {
  await call("/topics", { name: "spread", partitions: 2 }, nodeLinks[0]);
  const { partitions } = await call("/topics/spread/partitions", undefined, nodeLinks[0]);
  for (const { partition, raftGroup } of partitions) await lead(nodeLinks[partition], ({ name }) => name === raftGroup);
  await signInAt(page, nodeLinks[0], "/topics/spread/partitions");
  await rowWith(page, /^0Node 1/).waitFor();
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
