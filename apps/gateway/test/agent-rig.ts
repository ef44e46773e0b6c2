import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startScriptedModel } from "@clawsentry/scripted-model";
import { createScratch, runCli, spawnCli } from "@clawsentry/testing";
import { onTestFinished } from "vitest";

export const call = (name, input = {}) => ({ toolCalls: [{ name, arguments: input }] });
/** Replies with the result of the last tool call. */
export const echo = ({ messages }) => messages.at(-1).content;
/** Its target is a folder that the rig makes in the scratch workspace. */
export const REMOVAL = call("exec", { command: "rm -r drafts" });

/** A scratch home whose default config names a scripted model. */
export async function agentRig(script = [], more = {}) {
  const scratch = createScratch();
  const model = await startScriptedModel(script);
  onTestFinished(() => Promise.all([scratch.remove(), model.close()]));
  const workspace = join(scratch.home, ".nanobot/workspace");
  const configFile = join(scratch.home, ".nanobot/config.json");
  const write = (name, content) => {
    mkdirSync(dirname(join(workspace, name)), { recursive: true });
    writeFileSync(join(workspace, name), content);
  };
  write("drafts/one.md", "Chapter one");
  const config = {
    agents: { defaults: { model: "scripted" } },
    providers: { custom: { apiBase: model.url } },
    api: { port: 0 },
    ...more,
  };
  writeFileSync(configFile, JSON.stringify(config));
  const cli = (...args) => runCli(scratch, args);

  async function serve(...args) {
    const running = spawnCli(scratch, ["agent", "serve", ...args]);
    const [, url, gateway] = await running.printed(
      /listening on (\S+)\n.*\n(?: +Chat page +(\S+)\/ui.*\n)? +Model/,
    );
    const token = gateway && readFileSync(join(scratch.stateDir, "operator-token"), "utf8").trim();
    return { ...running, url, gateway, token };
  }

  return {
    ...{ scratch, model, workspace, configFile, config, write, cli, serve },
    say: (text, ...args) => cli("agent", "-m", text, ...args),
    read: (name) => readFileSync(join(workspace, name), "utf8"),
    lastSent: () => JSON.stringify(model.requests.at(-1).messages),
  };
}

/** `status` is what `agent status --json` printed. */
export async function complete(url, status, content) {
  const headers = { authorization: `Bearer ${JSON.parse(status).apiKey}` };
  const body = JSON.stringify({ messages: [{ role: "user", content }] });
  const reply = await (await fetch(`${url}/v1/chat/completions`, { method: "POST", headers, body })).json();
  return reply.choices?.[0].message.content ?? reply.error.message;
}
