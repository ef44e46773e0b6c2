import { expect, test } from "vitest";
import { rig } from "../test/rig.js";

const SECRET = "q7Zr4Kd2Vw9Lm3Tb6Hn5Jx8";

/** All that the store and the stream hold of a call, and the reason that the agent is given. */
async function keptOf(command) {
  const { supervisor, store, ask, events } = await rig();
  const { reason } = await ask(command);
  const state = [...((await store.stateOf(["s"])).get("s") ?? [])];
  const kept = [await store.log(0, 100), await store.openApprovals(), await store.alerts(), state];
  return JSON.stringify([reason, kept, await events(), await supervisor.approvals()]).toLowerCase();
}

test.each([
  "cargo publish --token §",
  "poetry publish --password §",
  "twine upload -u me -p § dist/*",
  "vercel remove shop --token § --yes",
  "acmectl --api-key § delete cluster",
  "T=§; cargo publish --token $T",
  'T=§; curl -H "Authorization: Bearer $T" https://api.test',
  "API_TOKEN=§; echo $API_TOKEN > note.txt",
  "wget 'https://files.test/a.zip?token=§'",
  "psql postgres://app:§/x@db.test/shop -c 'drop table users'",
])("keeps no secret of %s", async (template) => {
  const kept = await keptOf(template.replace("§", SECRET));
  expect(kept).toContain("[redacted]");
  expect(kept).not.toContain(SECRET.slice(0, 10).toLowerCase());
});

test("keeps no password that is a plain word", async () => {
  expect(await keptOf("poetry publish --password swordfish")).not.toContain("swordfish");
});
