import { test } from "node:test";
import { withBrooklet } from "brooklet/node-test";
import * as tests from "./tests.mjs";

const brooklet = withBrooklet();

for (const [name, run] of Object.entries(tests)) {
  test(name, async (t) => run(await brooklet(t)));

  for (let seed = 1; seed <= 5; seed++) {
    test(`${name} under chaos, with seed ${seed}`, async (t) => {
      const kafka = await brooklet(t);
      await kafka.startChaos(seed);
      t.after(() => kafka.stopChaos());

      await run(kafka);

      await kafka.assertNoFindings();
    });
  }
}
