import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, statSync } from "node:fs";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, onTestFinished, test } from "vitest";
import { AGENTS } from "./agents/agents.js";
import { createUser } from "./agents/rig.js";
import { armed, button, rows, useBrowser } from "./dashboard-page.js";

const { openPage } = useBrowser();

/** The user's own gateway. It is outside the agent's network, so the agent has only its socket. */
async function dashboardOf(user) {
  for (const part of ["package.json", "dist"]) {
    const built = new URL(`../../../packages/dashboard/${part}`, import.meta.url);
    cpSync(built, user.at(`clawsentry/node_modules/@clawsentry/dashboard/${part}`), { recursive: true });
  }
  const { uid, gid } = statSync(user.at("home"));
  const env = { HOME: user.at("home"), PATH: "/usr/bin:/bin", CS_HTTP_PORT: "0" };
  const args = [user.at("clawsentry/dist/clawsentry.js"), "gateway"];
  const gateway = spawn(user.at("bin/node"), args, { uid, gid, env, cwd: user.at("home") });
  const closed = once(gateway, "close");
  onTestFinished(() => gateway.kill("SIGKILL") && closed);
  const printed = [];
  for (const stream of [gateway.stdout, gateway.stderr]) stream.on("data", (text) => printed.push(text));
  await eventually(() => printed.join("")).toMatch(/listening on \S+\s/);
  const { stdout: token } = await user.clawsentry("token");
  const page = await openPage(`${/listening on (\S+)/.exec(printed.join(""))[1]}/ui#token=${token.trim()}`);
  await page.getByText("Live", { exact: true }).waitFor();
  return page;
}

// Claude Code runs an edit itself, and Codex is told to make it. Every target lies in the scratch project.
test.each([
  ["claude-code", []],
  ["codex", ["rm -r stale"]],
])("the real %s acts on a denial, an allow and an edit from the dashboard", async (name, asTold) => {
  const user = createUser(name);
  onTestFinished(() => user.remove());
  const folders = ["precious", "old", "recent", "stale"];
  user.write(Object.fromEntries(folders.map((folder) => [`project/${folder}/app.db`, folder])));
  await user.init();
  const page = await dashboardOf(user);
  page.setDefaultTimeout(120_000);
  const heard = user.run(AGENTS[name].permitted, "rm -r precious", "rm -r old", "rm -r recent", ...asTold);

  await armed(page, "rm -r precious");
  await page.keyboard.type("dThose are my notes\n");
  await button(await armed(page, "rm -r old"), "Allow once").click();
  await button(await armed(page, "rm -r recent"), "Edit").click();
  await page.getByLabel("Command to run instead").fill("rm -r stale");
  await page.keyboard.press("Control+Enter");
  await button(page, "Confirm this edit").click();

  expect(await heard).toContain("Those are my notes");
  expect(folders.filter(user.has)).toEqual(["precious", "recent"]);
  await eventually(() => rows(page).filter({ hasText: "by dashboard" }).count()).toBe(3 + asTold.length);
});
