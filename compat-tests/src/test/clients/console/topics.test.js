import assert from "node:assert/strict";
import { call, inBrowser, input, press, rowWith, see, shoot, visit } from "./browser.js";

inBrowser("a topic is created, changed, grown and deleted", async (page) => {
  const dialog = page.getByRole("dialog");
  await visit(page, "/topics");
  await press(page, "Create topic");
  await input(dialog, "Name").fill("bad name");
  await input(dialog, "Partitions").fill("2");
  await input(dialog, "Other settings").fill("retention.ms=3600000");
  await press(dialog, "Create");
  await dialog.getByRole("alert").filter({ hasText: "bad name" }).waitFor();
  await shoot(page, "create");
  await input(dialog, "Name").fill("drafts");
  await press(dialog, "Create");
  await see(page, "No records here");

  await page.getByRole("link", { name: "Settings" }).click();
  await rowWith(page, "retention.ms", "3600000", "this topic").waitFor();
  await shoot(page, "settings");
  await press(page, "Edit segment.ms");
  await input(dialog, "Value").fill("120000");
  await press(dialog, "Save");
  await rowWith(page, "segment.ms", "120000", "this topic").waitFor();
  await press(page, "Edit retention.ms");
  await dialog.getByRole("checkbox").check();
  await press(dialog, "Save");
  await dialog.waitFor({ state: "detached" });
  await press(page, "Add partitions");
  await press(dialog, "Add");
  await dialog.waitFor({ state: "detached" });
  const { topic, settings } = await call("/topics/drafts");
  assert.equal(topic.partitions, 3);
  assert.deepEqual(
    settings.filter((each) => each.own).map((each) => each.name),
    ["segment.ms"],
  );

  await press(page, "Delete");
  await press(dialog, "Delete topic");
  await rowWith(page, "prices").waitFor();
  assert.equal(await rowWith(page, "drafts").count(), 0);
});

inBrowser("a long list is paged, filtered and sorted", async (page) => {
  for (let i = 0; i < 120; i++) await call("/topics", { name: `many-${i}`, partitions: i === 77 ? 9 : 1 });
  await visit(page, "/topics");
  await see(page, /^1–100 of 12\d/);
  assert.equal(await rowWith(page).count(), 100);
  await press(page, "Partitions");
  assert.match(await rowWith(page).first().textContent(), /many-77/);
  await input(page, "Filter").fill("__consumer");
  await see(page, "Nothing matches the filter.");
  await page.getByLabel("Show internal topics").check();
  await rowWith(page, "__consumer_offsets", "internal").waitFor();
});
