import assert from "node:assert/strict";
import { call, cutTexts, inBrowser, input, press, rowWith, see, shoot, visit } from "./browser.js";

const cells = async (page, kind) =>
  (await page.locator(`td.${kind}`).allTextContents()).map((text) => text.split(" ")[0]);

async function topicWith(name, records) {
  await call("/topics", { name, partitions: 1 });
  await call(`/topics/${name}/records`, { records });
}

inBrowser("a search through more than one call can read gives the newest match first", async (page) => {
  await visit(page, "/topics/bulk/records?key=needle");
  await see(page, "9 records shown");

  assert.deepEqual(
    await cells(page, "wide"),
    [8000, 7000, 6000, 5000, 4000, 3000, 2000, 1000, 0].map((i) => `#${i}`),
  );
});

inBrowser("a filter ignores case in every script, and an exact key does not", async (page) => {
  await topicWith(
    "scripts",
    ["ΠΡΟΣΦΟΡΑ", "Straße", "user-1", "user-10", "USER-1"].map((key) => ({ key })),
  );
  await visit(page, "/topics/scripts");
  for (const [text, match, keys] of [
    ["ΠΡΟΣ", "contains", ["ΠΡΟΣΦΟΡΑ"]],
    ["user-1", "contains", ["USER-1", "user-10", "user-1"]],
    ["user-1", "exact", ["user-1"]],
  ]) {
    await input(page, "Key").fill(text);
    await input(page, "Key match").selectOption(match);
    await press(page, "Search");
    await see(page, new RegExp(`^${keys.length} records? shown`));
    assert.deepEqual(await cells(page, "key"), keys);
  }
});

inBrowser(
  "a search is kept in the address, for a reload and for the back button",
  async (page) => {
    const timestamp = Math.floor(Date.now() / 1000) * 1000;
    await topicWith(
      "linked",
      ["early", "a&b=?#", "other"].map((value, i) => ({ value, timestamp: timestamp + (i - 1) * 1000 })),
    );
    await visit(page, `/topics/linked/records?timestamp=${timestamp}`);
    await see(page, "2 records shown");
    await input(page, "Value").fill("a&b=?#");
    await press(page, "Search");
    await page.reload();
    await see(page, "1 record shown");
    assert.equal(await input(page, "Value").inputValue(), "a&b=?#");
    await page.goBack();

    await see(page, "2 records shown");
  },
  { timezoneId: "Asia/Kolkata" },
);

inBrowser("the rows stay when more cannot be loaded, and a failed download says so in the panel", async (page) => {
  const dialog = page.getByRole("dialog");
  await topicWith(
    "flaky",
    Array.from({ length: 60 }, (_, i) => ({ value: `v${i}` })),
  );
  await visit(page, "/topics/flaky");
  await see(page, "50 records shown");
  await page.route("**/search", (route) => route.abort());
  await press(page, "Load more");
  await see(page.locator("main .error"), "The broker does not answer.");
  assert.equal(await rowWith(page).count(), 50);
  await page.unrouteAll();
  await press(page, "Load more");
  await see(page, "60 records shown");

  await press(page, "Open offset 59 of partition 0");
  await dialog.waitFor();
  await page.route("**/search", (route) => route.abort());
  await press(dialog, "Download");
  await see(dialog.getByRole("alert"), "The value could not be downloaded.");
  await shoot(page, "download-failed");
});

inBrowser("a key is cut only if the row has no room for it", async (page) => {
  const uuid = "45bd118c-f233-4068-a72b-de214c9108fd";
  await topicWith("long-keys", [{ key: `tenant/${uuid}/orders/2031`, value: "short" }]);
  await topicWith("long-values", [{ key: uuid, value: "long ".repeat(100) }]);
  for (const topic of ["long-keys", "long-values"]) {
    await visit(page, `/topics/${topic}`);
    await rowWith(page, topic === "long-keys" ? "short" : "long long").waitFor();
    await shoot(page, topic);

    assert.deepEqual(await cutTexts(page.locator("td.key, .scrolls")), []);
  }
});
