import { expect, test } from "vitest";
import { CachedSession, SessionCache } from "./session-cache.js";

function cacheOf(charactersEach) {
  const rows = [{ key: '"file"', value: JSON.stringify("x".repeat(charactersEach)) }];
  const cache = new SessionCache({ shared: false, load: () => ({ version: 1, rows }) }, 100);
  const use = (id, times = 1) => {
    for (let time = 0; time < times; time++) cache.unpin(cache.pin(id));
  };
  return { cache, use };
}

test("large sessions that have gone quiet make room, unless they are in use", () => {
  const { cache, use } = cacheOf(1_500_000);
  use("quiet");
  cache.pin("waiting");
  use("busy", 10_000);
  expect(["quiet", "waiting", "busy"].filter((id) => cache.find(id))).toEqual(["waiting", "busy"]);
});

test("quiet sessions stay while all of them together are small", () => {
  const { cache, use } = cacheOf(1000);
  use("quiet");
  use("busy", 10_000);
  expect(cache.find("quiet").get("file")).toHaveLength(1000);
});

test("moves an entry that an earlier release stored under a long key", () => {
  const key = "长".repeat(900);
  const session = new CachedSession("s");
  session.fill({ version: 1, rows: [{ key: JSON.stringify(key), value: "7" }] });
  expect(session.get(key)).toBe(7);
  expect(session.takeChanges()).toEqual([
    { key: expect.stringMatching(/^"长{100}#\w{64}"$/), value: "7" },
    { key: JSON.stringify(key), value: null },
  ]);
});
