import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { createEngine } from "@clawsentry/engine";
import { nodeDisk } from "@clawsentry/engine/node";
import { createScratch } from "@clawsentry/testing";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { parsePolicy } from "./parse.js";
import { createPolicySource } from "./source.js";

const rule = (id, program, verdict = "block") =>
  `rules: [{id: ${id}, match: {programs: [${program}]}, verdict: ${verdict}, reason: It ships, examples: {match: [${program}]}}]\n`;
const FORCE_PUSH = "git push --force origin main";

let scratch, source;
const at = (path) => join(scratch.home, path);
function write(path, text) {
  fs.mkdirSync(dirname(at(path)), { recursive: true });
  fs.writeFileSync(at(path), text);
}
const open = () =>
  createPolicySource({
    configDir: at("config"),
    stateDir: scratch.stateDir,
    managedFiles: () => [at("machine.yaml"), at("team.yaml")],
    parse: parsePolicy,
    recheckMs: 0,
    holds: true,
  });
function judge(command, { cwd = "project", ...options } = {}) {
  const engine = createEngine({ policy: source.policyFor, disk: nodeDisk(), ...options });
  return engine.evaluate({ tool: "Bash", input: { command }, cwd: at(cwd), home: scratch.home });
}
const verdict = async (command, options) => (await judge(command, options)).verdict;
function trust(path) {
  const text = fs.readFileSync(at(path), "utf8");
  source.trust(at(path), { text, document: parsePolicy(text).document });
}
const git = (...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
    cwd: scratch.workspace,
    env: scratch.env,
    stdio: "ignore",
  });

beforeEach(() => {
  scratch = createScratch();
  onTestFinished(scratch.remove);
  source = open();
});

describe.each(["team.yaml", "machine.yaml"])("%s", (managed) => {
  const LOOSENINGS = [
    ["shadow: true", "shipit", "members_may_set: [shadow]"],
    ["shadow: true", FORCE_PUSH, "members_may_set: [shadow]"],
    ["scratch_paths: [~/Documents]", "rm -rf ~/Documents/a", "members_may_set: [scratch_paths]"],
    ["exceptions: [{rule: no-shipping, command: shipit}]", "shipit", "members_may_lift: [no-*]"],
  ];

  test.each(LOOSENINGS)(
    "is not weakened by `%s` for `%s`, until it says so",
    async (loosening, command, leave) => {
      write(managed, rule("no-shipping", "shipit", "defer"));
      write("config/policy.yaml", loosening);
      write("project/.clawsentry/policy.yaml", loosening);
      trust("project/.clawsentry/policy.yaml");
      write(managed === "team.yaml" ? "machine.yaml" : "team.yaml", `${loosening}\n${leave}`);
      expect(await verdict(command)).toBe("defer");
      write(managed, rule("no-shipping", "shipit", "defer") + leave);
      expect(await verdict(command)).toBe("allow");
    },
  );

  test("keeps its preset and tuning against options, which may still tighten", async () => {
    const doubtful = "rm -r src";
    write(managed, "version: 1");
    expect(await verdict(doubtful, { preset: "low", tuning: { thresholdHigh: 9 } })).toBe(
      await verdict(doubtful),
    );
    expect(await verdict("unheard-of --all", { preset: "strict" })).toBe("defer");
    write(managed, "preset: strict");
    expect(await verdict("unheard-of --all", { preset: "low", tuning: { thresholdHigh: 9 } })).toBe("defer");
  });
});

describe("a call that cannot be read", () => {
  const TOO_DEEP = `${"echo $(".repeat(300)}${FORCE_PUSH}${")".repeat(300)}`;

  test.each([
    ["operators_approve: [rewrite-history]", true],
    ["version: 1", undefined],
  ])("under `%s` is for operators only: %s", async (policy, operatorsOnly) => {
    write("team.yaml", policy);
    const decision = await judge(TOO_DEEP);
    expect([decision.rules, decision.operatorsOnly]).toEqual([["unreadable"], operatorsOnly]);
  });

  test("is not a member's to lift while operators approve anything", async () => {
    write("team.yaml", "operators_approve: [rewrite-history]\nmembers_may_lift: ['*']");
    expect(source.policyFor({ cwd: at("project") }).managed.mayLift("unreadable")).toBe(false);
  });
});

describe("under a broken policy", () => {
  test.each([
    ["PATH=. ls", "defer"],
    ["LD_PRELOAD=./x.so ls", "defer"],
    ["GIT_EXTERNAL_DIFF=./x git diff", "defer"],
    ["for PATH in .; do ls; done", "defer"],
    ["read -r PATH < a; ls", "defer"],
    [". ./missing.sh", "defer"],
    ["ls -l && git log --format=%h", "allow"],
  ])("`%s` is: %s", async (command, expected) => {
    write("project/.clawsentry/policy.yaml", "rulez: []");
    expect(await verdict(command)).toBe(expected);
  });
});

describe("a project's policy", () => {
  const FILE = "project/.clawsentry/policy.yaml";

  test("holds when its file goes or loses a rule, until it is dropped", async () => {
    write(FILE, `${rule("no-shipping", "shipit")}protected_paths: [vault]`);
    await verdict("ls");
    write(FILE, rule("no-shipping", "other"));
    expect([await verdict("shipit"), await verdict("other")]).toEqual(["block", "block"]);
    fs.rmSync(at("project/.clawsentry"), { recursive: true });
    source = open();
    expect([await verdict("shipit"), await verdict("touch vault/a")]).toEqual(["block", "defer"]);
    source.drop(at("project"));
    expect([await verdict("shipit"), await verdict("touch vault/a")]).toEqual(["allow", "allow"]);
  });

  test("names the file of what is held, when that is damaged", async () => {
    write(FILE, rule("no-shipping", "shipit"));
    await verdict("ls");
    fs.writeFileSync(join(scratch.stateDir, "policy/held.json"), "");
    expect(() => source.layers({ cwd: at("project") })).toThrow("held.json cannot be read. Delete it");
  });

  test("holds nothing that loosens", async () => {
    write(FILE, "shadow: true");
    trust(FILE);
    expect(await verdict(FORCE_PUSH)).toBe("allow");
    fs.rmSync(at(FILE));
    expect(await verdict(FORCE_PUSH)).toBe("defer");
  });

  test.each([
    "cd ../project && shipit",
    "echo x > ../project/vault/a",
    "env -C ~/project shipit",
    "git -C ../project gc",
  ])("applies to `%s` from another project", async (command) => {
    write(FILE, `${rule("no-shipping", "shipit, git")}protected_paths: [vault]`);
    write("other/a", "");
    expect(await verdict(command, { cwd: "other" })).not.toBe("allow");
    expect(await verdict("shipit", { cwd: "other" })).toBe("allow");
  });

  test.each([
    "echo x > */*/vault/a",
    "touch apps/pro*/vault/a",
    "rm apps/*/vault/a",
    "rm -rf apps",
    "rm -rf ap*",
    "mv apps old",
    "chmod -R u+w apps/*/vault",
  ])("applies to `%s` from a folder above it", async (command) => {
    write("all/apps/project/vault/a", "");
    write("all/apps/project/.clawsentry/policy.yaml", "protected_paths: [vault]");
    expect((await judge(command, { cwd: "all" })).rules).toContain("protected-path");
  });

  test("protects a folder from a wildcard that leads through it", async () => {
    write(FILE, "protected_paths: [vault]");
    expect([await verdict("echo x > va*/a"), await verdict("echo x > s*/a")]).toEqual(["defer", "allow"]);
  });

  test("does not apply to a wildcard that passes it by", async () => {
    write("all/project/.clawsentry/policy.yaml", rule("no-touching", "touch"));
    write("all/site/a", "");
    expect(await verdict("touch s*/a *.txt", { cwd: "all" })).toBe("allow");
  });

  test("applies to a parent's delete while it is only held", async () => {
    write("all/apps/project/.clawsentry/policy.yaml", "protected_paths: [vault]");
    await verdict("ls", { cwd: "all/apps/project" });
    fs.rmSync(at("all/apps/project/.clawsentry"), { recursive: true });
    expect((await judge("rm -rf apps", { cwd: "all" })).rules).toContain("protected-path");
  });

  test("frees nothing for a call from another project, though it is trusted", async () => {
    write(FILE, "shadow: true");
    trust(FILE);
    write("other/a", "");
    expect(await verdict(`cat ../project/a; ${FORCE_PUSH}`, { cwd: "other" })).toBe("defer");
  });

  test("is trusted and held in its worktrees, and not in a folder that only claims to be one", async () => {
    git("init", "-b", "old");
    git("commit", "--allow-empty", "-m", "first");
    git("switch", "-c", "main");
    write(FILE, `${rule("no-shipping", "shipit")}scratch_paths: [~/Documents]`);
    git("add", ".");
    git("commit", "-m", "policy");
    trust(FILE);
    git("worktree", "add", "-b", "topic", at("topic"));
    git("worktree", "add", at("older"), "old");
    fs.cpSync(at("topic"), at("forged"), { recursive: true });
    expect(await verdict("rm -rf ~/Documents/a", { cwd: "topic" })).toBe("allow");
    expect(await verdict("rm -rf ~/Documents/a", { cwd: "forged" })).toBe("defer");
    expect(await verdict("shipit", { cwd: "older" })).toBe("block");
  });
});
