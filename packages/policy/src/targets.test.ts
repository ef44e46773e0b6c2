import { createEngine } from "@clawsentry/engine";
import { expect, test } from "vitest";
import { compilePolicy } from "./compile.js";
import { parsePolicy } from "./parse.js";

const PLACE = { cwd: "/home/dev/project", home: "/home/dev" };
const { document } = parsePolicy(`
environments:
  production: [main-db.internal, "eu-*"]
  other: prod-playground
rules:
  - { id: ledger, match: { hosts: ["ledger.*"] }, verdict: block, reason: "{target}", examples: { match: [a] } }
  - { id: frozen, match: { programs: helm, targets: Production }, verdict: block, reason: Frozen, examples: { match: [a] } }
exceptions:
  - { rule: destroy-resource, target: local }
  - { rule: destroy-data, host: "*.sandbox.internal" }
`);

function judge(command, trusted, env) {
  const policy = compilePolicy([{ path: "", document, trusted }], PLACE);
  return createEngine({ policy }).evaluate({ tool: "Bash", input: { command }, env, ...PLACE });
}

test.each([
  ["psql -h main-db.internal -c 'insert into a values (1)'", "defer", "defer"],
  ["kubectl --context eu-1 apply -f app.yaml", "defer", "defer"],
  ["kubectl --context prod-playground apply -f app.yaml", "allow", "defer"],
  ["psql -h ledger.internal -c 'select 1'", "block", "block"],
  ["mysql --host=LEDGER.internal", "block", "block"],
  ["psql -h orders.internal -c 'select 1'", "allow", "allow"],
  ["helm --kube-context eu-1 list", "block", "block"],
  ["helm --kube-context us-1 list", "allow", "allow"],
  ["docker rm web", "allow", "defer"],
  ["docker -H ssh://build rm web", "defer", "defer"],
  ["dropdb -h a.sandbox.internal shop", "allow", "defer"],
  ["dropdb -h a.internal shop", "defer", "defer"],
])("%s gets %s from a trusted file, and %s from another", async (command, ...verdicts) => {
  const decisions = await Promise.all([judge(command, true), judge(command, false)]);
  expect(decisions.map(({ verdict }) => verdict)).toEqual(verdicts);
});

test("a host from the environment is matched, and not shown", async () => {
  const decision = await judge("psql -c 'select 1'", true, { PGHOST: "ledger.acme.io" });
  expect(decision.rules).toEqual(["ledger"]);
  expect(JSON.stringify(decision)).not.toContain("acme");
});
