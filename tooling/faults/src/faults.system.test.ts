import { expect, test } from "vitest";
import { runScenario } from "./scenario.js";
import { SCENARIOS } from "./scenarios/index.js";

// The gateway's own tests fill the disk and restart PostgreSQL.
test.each([
  ["kills-sqlite", 0.05, "10 kills"],
  ["kills-postgres", 0.025, "5 kills"],
  ["kills-resident", 0.06, "under 16 hooks"],
  ["locked-database", 0.2, "refused with the cause"],
  ["postgres-cut-off", 0.2, "refused with the cause"],
  ["hanging-model", 0.2, "100 calls"],
  ["stalled-readers", 0.1, "8 readers"],
  ["connections-past-limit", 1, "2,000 connections"],
])("%s", async (name, scale, done) => {
  expect(await runScenario(SCENARIOS[name], { scale })).toContain(done);
});
