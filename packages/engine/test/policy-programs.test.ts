import { describe, expect, test } from "vitest";
import { createEngine } from "../src/index.js";
import { callOf } from "./judge.js";

function verdicts(policy, cases) {
  test.each(cases)("%j gets %s", async (example, verdict) => {
    expect(await createEngine({ policy }).evaluate(callOf(example))).toMatchObject({ verdict });
  });
}

describe("a description adds to what is known of a program", () => {
  const programs = [
    { name: "kubectl", dryRun: ["--plan"], commands: [{ subcommand: "rollout restart", does: "disrupt" }] },
    { name: "rm", commands: [{ does: "nothing" }] },
    { name: "depot", dryRun: ["--try"], commands: [{ subcommand: "purge", does: "nothing" }] },
    { name: "depot", commands: [{ subcommand: "go live", does: "publish" }] },
  ];
  verdicts({ programs }, [
    ["kubectl rollout restart deploy/api", "defer"],
    ["kubectl delete namespace shop", "defer"],
    ["kubectl delete namespace shop --plan", "defer"],
    ["kubectl get pods", "allow"],
    ["rm -rf ~", "block"],
    ["depot purge", "allow"],
    ["depot db drop", "defer"],
    ["depot db drop --try", "allow"],
    ["depot go live", "defer"],
  ]);
});

describe("while the policy is broken, only reading passes", () => {
  verdicts({ broken: "policy.yaml:3: reasn is not a known key" }, [
    ["cd src && grep -rn TODO . | head -3", "allow"],
    ["git status && git diff && git branch -a", "allow"],
    ["bash -c 'ls -la'", "allow"],
    ["clawsentry policy check", "allow"],
    [["Read", { file_path: "src/a.ts" }], "allow"],
    [["mcp__github__list_issues", {}], "allow"],
    ["terraform apply -auto-approve", "defer"],
    ["kubectl apply -f app.yaml", "defer"],
    ["git commit -m x", "defer"],
    ["git branch topic", "defer"],
    ["npm test", "defer"],
    ["bash deploy.sh", "defer"],
    ["./cat notes", "defer"],
    ["ls | xargs mkdir", "defer"],
    ["sed -i s/a/b/ notes", "defer"],
    [["mcp__cloud__create_deployment", {}], "defer"],
  ]);
});

describe("an agent may read the team's state, and not change it", () => {
  verdicts({}, [
    ["clawsentry team status", "allow"],
    ["clawsentry team leave", "defer"],
  ]);
});
