import assert from "node:assert/strict";
import { ownBroker } from "./broker.js";
import { call, inBrowser, press, rowWith, see, shoot, url } from "./browser.js";

const values = (page) => page.locator("td.wide").allTextContents();
const numbered = (prefix, count) => Array.from({ length: count }, (_, i) => `${prefix} ${i}`);

function write(topic, all, link) {
  const timestamp = Date.now();
  const records = all.map((value, i) => ({ value, partition: i % 2, timestamp: timestamp + i }));
  return call(`/topics/${topic}/records`, { records }, link);
}

async function tail(page, name, link = url) {
  await call("/topics", { name, partitions: 2 }, link);
  await write(name, numbered("old", 3), link);
  await page.goto(`${link}/#/topics/${name}/records?live=true`);
  await see(page, "3 records shown");
}

inBrowser("a tail outlives its topic's deletion, and marks where the topic began again", async (page) => {
  await tail(page, "reborn");
  await call("/topics/reborn", undefined, url, "DELETE");
  await see(page.locator("#banner"), "There is no topic");
  assert.deepEqual(await values(page), []);
  await call("/topics", { name: "reborn", partitions: 2 });
  await write("reborn", numbered("new", 5));
  await see(page, "5 records shown");
  await shoot(page, "began-again");

  assert.deepEqual(await values(page), numbered("new", 5).reverse());
  await see(page.locator(".records + .notice"), "The topic began again");
});

inBrowser("a tail begins again when the broker is restored, or restarts without its data", async (page) => {
  const broker = await ownBroker();
  await tail(page, "lost", broker.url);
  await call("/snapshot", {}, broker.url);
  await write("lost", ["undone"], broker.url);
  await see(page, "undone");
  await call("/restore", {}, broker.url);
  await write("lost", ["redone"], broker.url);
  await see(page, "redone");
  await see(page, "its log went back to an earlier state");
  assert.deepEqual(await values(page), ["redone", ...numbered("old", 3).reverse()]);

  await broker.restart();
  await call("/topics", { name: "lost", partitions: 2 }, broker.url);
  await write("lost", numbered("new", 5), broker.url);
  await see(page, "5 records shown");
  await see(page, "or the broker lost its data");
  assert.deepEqual(await values(page), numbered("new", 5).reverse());
});

inBrowser("a tail shows all of a burst, or a row at the gap that loads the rest", async (page) => {
  await tail(page, "burst");
  await write("burst", numbered("first", 400));
  await see(page, "403 records shown");
  await write("burst", numbered("second", 700));
  await see(rowWith(page).nth(500), "Up to 200 more records came here");
  await page.locator(".gap").scrollIntoViewIfNeeded();
  await shoot(page, "gap");
  await page.locator(".gap button").click();
  await see(page, "1,000 records shown");
  const newestFirst = [...numbered("old", 3), ...numbered("first", 400), ...numbered("second", 700)].reverse();
  const sorted = (all) => all.toSorted();
  assert.deepEqual(sorted(await values(page)), sorted(newestFirst.slice(0, 1000)));

  await page.locator("button.live").click();
  await page.locator(".pager button").click();
  await see(page, "50 records above made room for these.");
  assert.deepEqual(sorted(await values(page)), sorted(newestFirst.slice(50, 1050)));
});

inBrowser("a record's badge follows its transaction, in a tail, in a plain list and in the panel", async (page) => {
  const other = await page.context().newPage();
  await page.goto(`${url}/#/topics/payments/records?live=true`);
  await other.goto(`${url}/#/topics/payments`);
  await press(other, "Open offset 1 of partition 0");
  await see(other.getByRole("dialog"), "uncommitted");
  await rowWith(page, "uncommitted till-commits").waitFor();
  await call("/topics", { name: "settle" });

  for (const tab of [page, other]) {
    await rowWith(tab, "aborted till-aborts").waitFor();
    assert.deepEqual(await values(tab), ["aborted till-aborts", "till-commits", "uncommitted till-stuck"]);
  }
  await see(other.getByRole("dialog"), /^committed$/);
});
