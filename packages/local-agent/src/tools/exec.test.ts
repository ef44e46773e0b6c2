import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { call, owner, rig } from "../../test/rig.js";

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("gives the output and the status, from the folder that was named", async () => {
  const { use } = await rig({ files: { "sub/a.txt": "" } });
  expect(await use("exec", { command: "ls; [[ -f b.txt ]]", working_dir: "sub" })).toBe(
    "a.txt\nExit code: 1",
  );
  expect(await use("exec", { command: "true", working_dir: "gone" })).toContain("there is no folder");
  expect(await use("exec", { command: "seq 1 500000" })).toMatch(/^1\n2\n.*left out.*500000\nExit code: 0$/s);
});

test("inherits no key or token", async () => {
  const env = { OPENAI_API_KEY: "a", CS_OPERATOR_TOKEN: "b", ODD_NAME: "c", JAVA_HOME: "/jdk" };
  const { use } = await rig({
    env,
    tools: { exec: { allowedEnvKeys: ["JAVA_HOME"], pathAppend: "/extra" } },
  });
  const names = (await use("exec", { command: "compgen -e; echo ${PATH##*:}" })).split("\n");
  expect(names).toEqual(["HOME", "JAVA_HOME", "PATH", "PWD", "SHLVL", "TERM", "/extra", "Exit code: 0"]);
});

const SLEEPERS = `sleep 300 & echo $! >> pids
(setsid sh -c 'echo $$ >> pids; exec sleep 300' >/dev/null 2>&1 &)
until [ $(wc -l < pids) = 2 ]; do sleep 0.01; done; echo $$ >> pids; touch ready; sleep 300`;

test.runIf(process.platform === "linux")(
  "a stop ends the whole tree, an orphan in its own session too",
  async () => {
    const { say, model, agent, read, scratch, heard } = await rig({
      script: [call("exec", { command: SLEEPERS })],
    });
    const turn = say("Go.");
    await eventually(() => existsSync(join(scratch.workspace, "ready"))).toBe(true);
    const pids = read("pids").trim().split("\n");
    expect(pids.filter(isRunning)).toHaveLength(3);
    agent.stop(owner.sessionKey);
    await turn;
    expect(heard.at(-1).problem).toBe("Stopped.");
    await eventually(() => pids.filter(isRunning)).toEqual([]);
    model.push("Still here.");
    expect(await say("And now?")).toMatchObject({ ok: true });
  },
);

test.runIf(process.platform === "linux")("so does a timeout", async () => {
  const { use } = await rig({ tools: { exec: { timeout: 1 } } });
  const output = await use("exec", { command: "trap '' TERM; setsid sleep 300 & echo $!; wait" });
  expect(output).toContain("Timed out after 1 s");
  await eventually(() => isRunning(Number.parseInt(output, 10))).toBe(false);
});

test("the config's patterns hold, and a protection that we lack turns its tools off", async () => {
  const { use } = await rig({ tools: { exec: { denyPatterns: ["secret"], allowPatterns: ["^echo "] } } });
  expect(await use("exec", { command: "echo SECRET" })).toContain("denyPatterns");
  expect(await use("exec", { command: "ls" })).toContain("allowPatterns");
  const boxed = await rig({ tools: { exec: { sandbox: "firejail" }, web: { proxy: "http://proxy.test" } } });
  expect(await boxed.use("exec", { command: "echo marker" })).toContain("There is no tool exec");
  expect(boxed.offered()).not.toContain("web_fetch");
  expect(boxed.warnings).toHaveLength(2);
});
