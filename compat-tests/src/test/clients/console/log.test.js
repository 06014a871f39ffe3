import assert from "node:assert/strict";
import { call, cutTexts, inBrowser, input, press, rowWith, see, shoot, visit } from "./browser.js";

inBrowser(
  "the strip shows each segment's state and expiry, with the offsets that matter pinned in place",
  async (page) => {
    await visit(page, "/topics/prices/log");
    const card = input(page, "Partition 0");
    await card.waitFor();
    await shoot(page, "log");
    const log = await call("/topics/prices/partitions/0/segments");
    const labels = await card.locator(".tile").evaluateAll((tiles) => tiles.map((tile) => tile.ariaLabel));
    assert.equal(labels.length, log.segments.length);
    assert.match(labels.join("\n"), /compacted, .*, expires in \d+ [hd]\n[^]*dirty[^]*active, .*, expires in 7 d$/);

    const { offsets } = await call("/topics/prices/offsets?limit=1");
    const billing = offsets.find(({ group }) => group === "billing").offset;
    assert.ok(log.startOffset > 0 && log.lastStableOffset < log.endOffset);
    for (const [title, offset] of [
      ["log start", log.startOffset],
      ["last stable", log.lastStableOffset],
      ["billing", billing],
    ]) {
      const pin = card.locator(".pin", { hasText: title + offset.toLocaleString("en") });
      const box = await pin.boundingBox();
      const x = (await pin.getAttribute("class")).includes("flipped") ? box.x + box.width : box.x;
      const tile = await card
        .locator(".tile")
        .nth(log.segments.findLastIndex((each) => each.baseOffset <= offset))
        .boundingBox();
      assert.ok(x >= tile.x - 1 && x <= tile.x + tile.width + 1, `${title} stands on its segment`);
    }
  },
);

inBrowser("a segment opens to its batches and indexes, and a batch to its records", async (page) => {
  const drawer = page.getByRole("dialog");
  await visit(page, "/topics/prices/log");
  await input(page, "Partition 1")
    .getByRole("button", { name: /: dirty/ })
    .last()
    .click();
  await rowWith(input(drawer, "Offset index")).first().waitFor();
  await rowWith(input(drawer, "Time index")).first().waitFor();
  await shoot(page, "segment");
  const firstOffset = (await drawer.getByRole("link").first().textContent()).split("–")[0].replaceAll(",", "");
  await drawer.getByRole("link").first().click();

  await page.getByRole("button", { name: `Open offset ${firstOffset} of partition 1` }).waitFor();
  await shoot(page, "records");
});

inBrowser(
  "a partition with many segments, in a topic with many partitions, is shown a part at a time",
  async (page) => {
    await call("/topics", { name: "wide", partitions: 500, settings: { "segment.ms": 1 } });
    for (let i = 0; i < 20; i++)
      await call("/topics/wide/records", { records: [{ timestamp: Date.now() + i * 1000 }] });
    await visit(page, "/topics/wide/log");
    await press(page, "← 4 older");
    await page.getByRole("button", { name: "4 newer →" }).waitFor();
    await see(page, "→ last stable");
    await press(page, "Next");

    await see(input(page, "Partition 15"), "Its first record will begin a segment.");
    assert.equal(await page.locator(".partition").count(), 8);
  },
);

inBrowser("the labels of 16 segments are whole, in a wide window and in a narrow one", async (page) => {
  await call("/topics", { name: "sixteen", partitions: 1, settings: { "segment.ms": 1 } });
  for (let i = 0; i < 16; i++) {
    const records = Array.from({ length: i === 0 ? 12_000 : 1 }, (_, at) => ({
      key: `${i}.${at}`,
      value: "v",
      timestamp: Date.now() + i * 1000,
    }));
    await call("/topics/sixteen/records", { records });
  }
  for (const width of [1360, 860]) {
    await page.setViewportSize({ width, height: 860 });
    await visit(page, `/topics/sixteen/log?${width}`);
    await page.waitForFunction((rows) => document.querySelectorAll(".strip").length >= rows, width > 1000 ? 2 : 3);
    await see(page.locator(".tile"), "12,000");
    await shoot(page, `sixteen-${width}`);

    assert.equal(await page.locator(".tile").count(), 16);
    assert.deepEqual(await cutTexts(page.locator(".tile > *, .pin > span")), []);
  }
});

inBrowser("a tiered partition shows which tier has each segment, and a remote one opens", async (page) => {
  const settings = { "remote.storage.enable": true, "local.retention.bytes": 150, "segment.ms": 1 };
  await call("/topics", { name: "archive", partitions: 1, settings });
  for (let i = 0; i < 6; i++)
    await call("/topics/archive/records", { records: [{ timestamp: Date.now() + i * 1000 }] });
  await visit(page, "/topics/archive/log");
  await page
    .getByRole("button", { name: /: both tiers/ })
    .last()
    .waitFor();
  const oldest = page.getByRole("button", { name: /: remote/ }).first();
  await oldest.waitFor();
  await see(page, /B local · \d+ B remote/);
  await shoot(page, "tiers");
  await oldest.click();

  await see(page.getByRole("dialog"), "Its indexes are in the remote tier");
  await page.getByRole("dialog").getByRole("link").first().waitFor();
});
