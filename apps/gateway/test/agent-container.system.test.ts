import { execFile } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { openBuildah } from "@clawsentry/testing/buildah";
import { expect, test } from "vitest";
import { agentRig, call, complete, echo } from "./agent-rig.js";

const root = fileURLToPath(new URL("../../..", import.meta.url));

test("the image onboards, serves, and runs a judged command as an ordinary user", async () => {
  const { scratch, model, lastSent } = await agentRig([
    call("exec", { command: "echo $UID > marker; echo $HOME" }),
    echo,
  ]);
  const files = join(scratch.root, "files");
  const deploy =
    "--config.inject-workspace-packages=true --filter clawsentry deploy --prod --prefer-offline".split(" ");
  await promisify(execFile)("pnpm", [...deploy, join(files, "app")], { cwd: root });
  const { buildah, start } = await openBuildah(scratch, ["/bin/bash"]);
  const flags = "--format docker --pull-never --build-arg BASE=localhost/base -t agent".split(" ");
  await buildah(
    "build",
    ...flags,
    "--build-context",
    `files=${files}`,
    "-f",
    join(root, "Dockerfile"),
    scratch.workspace,
  );
  const { Entrypoint, Cmd } = JSON.parse(await buildah("inspect", "--type", "image", "agent")).Docker.config;
  const container = await buildah("from", "--pull-never", "agent");
  // The container shares this machine's network, so it takes free loopback ports in place of its own.
  const inside = (...args) => ["run", "--env", "CS_HTTP_PORT=0", container, "--", ...Entrypoint, ...args];

  await buildah(...inside("onboard", "--provider", "custom", "--model", "scripted", "--api-base", model.url));
  const status = await buildah(...inside("status", "--json"));
  const { line, ended } = await start(inside(...Cmd, "--port", "0"));
  const home = join(await buildah("mount", container), "home/node");
  const { pid } = JSON.parse(readFileSync(join(home, ".local/state/clawsentry/agent.json"), "utf8"));
  try {
    expect(await complete(/listening on (\S+)/.exec(line)[1], status, "Who are you?")).toBe(
      "/home/node\nExit code: 0",
    );
    expect(readFileSync(join(home, ".nanobot/workspace/marker"), "utf8")).toBe("1000\n");
    expect(statSync(join(home, ".local/state/clawsentry/clawsentry.db")).uid).toBe(1000);
    expect(lastSent()).toContain("skill-writer");
  } finally {
    process.kill(pid, "SIGTERM");
  }
  expect(await ended).toEqual([0, null]);
});
