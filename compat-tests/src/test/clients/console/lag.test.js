import assert from "node:assert/strict";
import { call, inBrowser, input, press, rowWith, see, shoot, visit } from "./browser.js";

const lagFigure = (page) => page.locator(".stats > div", { hasText: "Lag" }).locator("dd").textContent();

inBrowser("the lag of a group without an offset is unknown, and an offset past the end is warned of", async (page) => {
  await visit(page, "/groups");
  await rowWith(page, "never-committed", "Unknown").waitFor();
  await rowWith(page, "overshot", "offset past the end", "Unknown").waitFor();
  await shoot(page, "lags");
  for (const [group, notice] of [
    ["never-committed", "The group has no offset in backlog 0"],
    ["overshot", "The offset is past the end of the log in backlog 0"],
  ]) {
    await visit(page, `/groups/${group}`);
    await see(page, notice);
    await shoot(page, group);
    assert.equal(await lagFigure(page), "Unknown");
    assert.equal(await page.locator("polyline").count(), 0);
  }
  await visit(page, "/topics/backlog/log");
  await see(page, "past the end: overshot");
});

inBrowser("a group that an open transaction holds back says which", async (page) => {
  await visit(page, "/groups");
  await rowWith(page, "ledger", "held by a transaction").waitFor();
  assert.equal(await rowWith(page, "billing", "held by a transaction").count(), 0);
  await visit(page, "/groups/ledger");

  await see(page, /The transaction of till-stuck, open for .*, holds the group back in payments 0/);
  await shoot(page, "held");
});

inBrowser("a reset goes where its preview said, which lists every partition", async (page) => {
  const dialog = page.getByRole("dialog");
  const write = (length) =>
    call("/topics/replay/records", { records: Array.from({ length }, () => ({ partition: 7 })) });
  await write(100);
  await visit(page, "/groups/replayer");
  await press(page, "Reset offsets");
  await input(dialog, "Move to").selectOption("latest");
  await input(dialog, "Topic").fill("replay");
  await see(dialog, /^100$/);
  assert.equal(await rowWith(dialog).count(), 8);
  await shoot(page, "reset-many");
  await write(50);
  await press(dialog, "Reset");
  await see(page, "Reset 8 offsets.");

  assert.equal((await call("/groups/replayer")).partitions[7].offset, 100);
});
