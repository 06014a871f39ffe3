import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { ownBroker } from "./broker.js";
import { assertAccessible, call, inBrowser, input, press, rowWith, see, shoot, url, visit } from "./browser.js";

const loginLink = process.env.LOGIN_LINK;

inBrowser("the login link signs in and leaves the address, and an empty broker says what to do", async (page) => {
  await page.goto(loginLink);
  await see(page, "No topics yet");
  await shoot(page, "empty");
  assert.doesNotMatch(page.url(), /token/);
  await page.reload();
  for (const [link, advice] of [
    ["Groups", "No groups yet"],
    ["Transactions", "No open transactions"],
    ["Clients", "No client is connected"],
  ]) {
    await page.getByRole("link", { name: link }).click();
    await see(page, advice);
  }
});

inBrowser("the suggested commands name this broker, and make the topic that they read", async (page) => {
  await page.goto(loginLink);
  const address = await page.locator(".facts dd").first().textContent();
  await see(page, `echo hello | brooklet produce greetings -b ${address}`);
  await page.getByRole("link", { name: "Groups" }).click();
  await see(page, "No groups yet");

  assert.deepEqual(await page.locator(".empty code").allTextContents(), [
    `brooklet topics create greetings -b ${address}`,
    `brooklet consume greetings --group readers -b ${address}`,
  ]);
});

inBrowser("signing in and out holds for every tab, and an old link does not sign anyone out", async (page) => {
  const [address] = loginLink.split("#token=");
  const other = await page.context().newPage();
  await other.goto(address);
  await input(other, "Token").waitFor();
  await page.goto(loginLink);
  await see(other, "No topics yet");
  const third = await page.context().newPage();
  await third.goto(`${address}#token=old`);
  await see(third, "No topics yet");
  await press(page, "Sign out");

  await input(other, "Token").waitFor();
});

inBrowser("without the link the token is asked for", async (page) => {
  const [address, token] = loginLink.split("#token=");
  await page.goto(address);
  await input(page, "Token").fill("guess");
  await press(page, "Sign in");
  await see(page, "That is not the token.");
  await shoot(page, "sign-in");
  await input(page, "Token").fill(token);
  await press(page, "Sign in");
  await see(page, "No topics yet");
});

inBrowser("a record is reached and opened with the keyboard alone", async (page) => {
  const tabTo = async (name) => {
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    for (let presses = 0; !name.test(await focused()); presses++) {
      assert.ok(presses < 30, `Tab reaches ${name}`);
      await page.keyboard.press("Tab");
    }
  };
  await visit(page, "/topics");
  await rowWith(page).first().waitFor();
  await page.keyboard.type("/prices");
  await tabTo(/^prices$/);
  await page.waitForResponse(/topics\?/);
  await page.keyboard.press("Enter");
  await see(page, "50 records shown");
  await tabTo(/^Open offset/);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");

  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.match(await page.evaluate(() => document.activeElement.ariaLabel), /^Open offset/);
});

for (const colorScheme of ["light", "dark"]) {
  inBrowser(
    `the pages meet the accessibility rules in the ${colorScheme} theme`,
    async (page) => {
      const pages = {
        "/topics/prices/log": "last stable",
        "/topics/prices/records": "50 records shown",
        "/groups/overshot": "offset past the end",
        "/clients": "price-feed",
        "/cluster": "This broker is alone",
      };
      for (const [route, text] of Object.entries(pages)) {
        await visit(page, route);
        await see(page, text);
        await shoot(page, `${colorScheme}${route.replaceAll("/", "-")}`);
        await assertAccessible(page);
      }
    },
    { colorScheme },
  );
}

inBrowser("a chosen theme beats the system's, and is remembered", async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await visit(page, "/transactions");
  const light = await background();
  await page.getByLabel("Theme").selectOption("dark");
  await page.reload();
  await see(page, "Open transactions");

  assert.notEqual(await background(), light);
});

inBrowser(
  "a page tells of a broker that is gone, goes on when it is back, and notices a deleted topic",
  async (page) => {
    await call("/topics", { name: "brief" });
    await visit(page, "/topics/brief/log");
    await see(page, "Partition 0");
    await page.route("**/api/v1/**", (route) => route.abort());
    await see(page, "The broker does not answer.");
    await page.unrouteAll();
    await page.locator("#banner").waitFor({ state: "hidden" });

    await fetch(`${url}/api/v1/topics/brief`, { method: "DELETE" });
    await page.getByRole("heading", { name: "Not found" }).waitFor();
  },
);

inBrowser("every page warns of a frozen broker, and goes on when it thaws", async (page) => {
  const broker = await ownBroker();
  const other = await page.context().newPage();
  await page.goto(`${broker.url}/#/cluster`);
  await other.goto(`${broker.url}/#/nowhere`);
  await Promise.all([see(page, "Serving"), see(other, "Not found")]);
  broker.signal("SIGSTOP");
  try {
    for (const tab of [page, other]) await see(tab, "The broker does not answer.");
    await shoot(page, "frozen");
    assert.match(await page.locator("main").evaluate((main) => getComputedStyle(main).filter), /grayscale/);
    await page.getByRole("link", { name: "Clients" }).click();
    assert.ok(await page.locator("#banner").isVisible());
  } finally {
    broker.signal("SIGCONT");
  }

  await see(page, "No client is connected");
  for (const tab of [page, other]) await tab.locator("#banner").waitFor({ state: "hidden" });
});

inBrowser("findings and the chaos seed are shown, where the broker serves them", async (page) => {
  const broker = await ownBroker();
  const { address } = (await call("/broker", undefined, broker.url)).listeners[0];
  await call("/faults", { effect: "loseReply", api: "Produce", times: 1 }, broker.url);
  const settings = ["enable.idempotence=false", "client.id=<b>shop"].map((each) => `--command-property=${each}`);
  const [java, ...program] = process.env.BROOKLET_COMMAND.split("\n");
  execFileSync(java, [...program, "produce", "doubled", "-b", address, ...settings], { input: "tea" });
  await call("/chaos", { seed: 4711 }, broker.url);
  await page.goto(broker.url);
  await page.getByRole("link", { name: "Findings" }).click();
  await rowWith(page, "duplicate-write", "Client <b>shop", "doubled", "enable.idempotence").waitFor();
  await see(page, "4711");
  await shoot(page, "findings");
  await assertAccessible(page);
  await call("/chaos", undefined, broker.url, "DELETE");

  await Promise.all([page.waitForResponse(`${new URL(loginLink).origin}/api/v1/chaos`), page.goto(loginLink)]);
  await page.waitForResponse(/v1\/broker$/);
  assert.equal(await page.getByRole("link", { name: "Findings" }).count(), 0);
});

inBrowser("an address that can never work is not waited for", async (page) => {
  for (const [route, reason] of [
    ["/clients/abc", "must be a whole number"],
    ["/groups/.", "Use the command line."],
  ]) {
    await visit(page, route);
    await see(page, reason);
    assert.equal(await page.locator("h1").textContent(), "Not found");
  }
});
