import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { call, inBrowser, input, press, rowWith, see, shoot, visit } from "./browser.js";

async function topicWith(page, name, records, settings) {
  await call("/topics", { name, partitions: 1, settings });
  await call(`/topics/${name}/records`, { records });
  await visit(page, `/topics/${name}`);
  await rowWith(page).first().waitFor();
}

async function search(page, terms, expected) {
  for (const [label, text] of Object.entries(terms)) await input(page, label).fill(text);
  await press(page, "Search");
  await see(page, expected);
}

inBrowser("records are browsed from either end, an offset or a time, and filtered", async (page) => {
  const startMs = Math.floor(Date.now() / 60_000 - 10) * 60_000;
  const records = Array.from({ length: 130 }, (_, i) => ({
    key: `key-${i}`,
    value: `value-${i % 13}.`,
    timestamp: startMs + i * 1000,
    headers: i === 5 ? [{ key: "trace", value: "abc" }] : [],
  }));
  const top = (key) => rowWith(page).first().getByText(key, { exact: true }).waitFor();
  await topicWith(page, "browsed", records);
  await top("key-129");
  await press(page, "Load more");
  await see(page, "100 records shown");

  await input(page, "Start at").selectOption("oldest");
  await top("key-0");
  await search(page, { Value: "VALUE-7." }, "10 records shown");
  await search(page, { Value: "", Header: "trace=abc" }, "1 record shown");
  await top("key-5");
  await search(page, { Header: "", Key: "nobody" }, "No record matches");
  await input(page, "Start at").selectOption("offset");
  await search(page, { Key: "", Offset: "125" }, "5 records shown");
  await input(page, "Start at").selectOption("timestamp");
  await search(page, { Time: new Date(startMs + 121_000).toISOString().slice(0, 19) }, "9 records shown");
  await top("key-121");
});

inBrowser("a live tail shows each matching record once, until it is paused", async (page) => {
  await topicWith(page, "tailed", [{ value: "other" }]);
  await input(page, "Value").fill("tick");
  await press(page, "Live");
  await see(page, "Waiting for records");
  for (let i = 1; i <= 3; i++) {
    await call("/topics/tailed/records", { records: [{ value: `tick ${i}` }, { value: "other" }] });
    await see(page, `tick ${i}`);
  }
  await press(page, "Live");

  assert.deepEqual(await page.locator("td.wide").allTextContents(), ["tick 3", "tick 2", "tick 1"]);
  assert.equal(await page.getByRole("button", { name: "Live", pressed: false }).count(), 1);
});

inBrowser("a record and a tombstone are produced", async (page) => {
  const dialog = page.getByRole("dialog");
  await topicWith(page, "written", [{ value: "first" }]);
  await press(page, "Produce a record");
  await input(dialog, "Key").fill("é");
  await input(dialog, "Value").fill("ff 0");
  await input(dialog, "Value as").selectOption("hex");
  await input(dialog, "Headers").fill("a=b=c");
  await press(dialog, "Produce");
  await see(dialog, "The value is not hex");
  await shoot(page, "produce");
  await input(dialog, "Value").fill("ff 00");
  await press(dialog, "Produce");
  await rowWith(page, "é", "hex ff 00").waitFor();
  await press(page, "Produce a record");
  await input(dialog, "Key").fill("gone");
  await dialog.getByRole("checkbox").check();
  await press(dialog, "Produce");
  await rowWith(page, "gone", "tombstone").waitFor();

  const [, binary, tombstone] = (await call("/topics/written/records")).records;
  assert.deepEqual([binary.valueBase64, binary.headers, tombstone.value], ["/wA=", [{ key: "a", value: "b=c" }], null]);
});

inBrowser("JSON is formatted without loss, and binary is shown as hex", async (page) => {
  await topicWith(page, "shapes", [
    {
      keyBase64: "AAFoaf8=",
      value: '{"id":12345678901234567890,"2":[1.0,{}],"s":"a\\",{:"}',
      headers: [{ key: "h", value: "v" }],
    },
  ]);
  await press(page, "Open offset 0 of partition 0");

  assert.equal(
    await input(page.getByRole("dialog"), "Value").locator("pre").textContent(),
    '{\n  "id": 12345678901234567890,\n  "2": [\n    1.0,\n    {}\n  ],\n  "s": "a\\",{:"\n}',
  );
  assert.match(
    await input(page.getByRole("dialog"), "Key").locator("pre").textContent(),
    /^00000000 {2}00 01 68 69 ff +\.\.hi\.$/,
  );
  await shoot(page, "record");
});

inBrowser("markup and control characters in a record stay text", async (page) => {
  const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
  await topicWith(page, "hostile", [
    { key: `${markup}\u202e`, value: JSON.stringify({ [markup]: markup }), headers: [{ key: markup, value: markup }] },
  ]);
  await see(page, `${markup}\\u202e`);
  await press(page, "Open offset 0 of partition 0");
  await rowWith(page.getByRole("dialog"), markup).waitFor();

  assert.equal(await page.locator("main img, main script, dialog img, dialog script").count(), 0);
});

inBrowser("a huge record is shown in part and downloaded whole", async (page) => {
  const value = "0123456789".repeat(500_000);
  await topicWith(page, "huge", [{ value }, { value: `${"[".repeat(3000)}${"]".repeat(3000)}` }], {
    "max.message.bytes": 9e6,
  });
  assert.ok((await page.locator("main").textContent()).length < 2000);
  await press(page, "Open offset 1 of partition 0");
  await page.getByRole("button", { name: "JSON", pressed: true }).waitFor();
  await press(page, "Close");
  await press(page, "Open offset 0 of partition 0");
  await see(page, "the first 128 kB of 5 MB");
  await press(page, "Hex");

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  assert.ok((await readFile(await download.path(), "utf8")) === value);
});

inBrowser("a tail that cannot begin says why, and is not left waiting", async (page) => {
  await topicWith(page, "untailed", [{ value: "only" }]);
  await input(page, "Partition").fill("7");
  await press(page, "Live");

  await page.locator("main .error").waitFor();
  assert.equal(await page.getByRole("button", { name: "Live", pressed: false }).count(), 1);
});

inBrowser("a search that is stopped does not claim that nothing matches", async (page) => {
  await topicWith(page, "stopped", [{ value: "hay" }]);
  const endless = { ...(await call("/topics/stopped/search", {})), records: [], finished: false };
  await page.route("**/search", (route) => route.fulfill({ json: endless }));
  await search(page, { Value: "needle" }, "Searching…");
  await press(page, "Stop");

  await see(page, "No match so far");
});
