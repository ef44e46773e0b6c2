import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createEngine } from "@clawsentry/engine";
import { nodeDisk } from "@clawsentry/engine/node";
import { startScriptedModel } from "@clawsentry/scripted-model";
import { openSqliteStore } from "@clawsentry/store/sqlite";
import { createSupervisor } from "@clawsentry/supervisor";
import { createScratch } from "@clawsentry/testing";
import { onTestFinished } from "vitest";
import { loadSetup, openLocalAgent } from "../src/index.js";

export const call = (name, input = {}) => ({ toolCalls: [{ name, arguments: input }] });
export const PROVIDER_KEY = "provider-key-of-no-known-shape";

export const owner = {
  channel: "cli",
  chatId: "direct",
  sessionKey: "cli:direct",
  principal: "cli:user",
  operator: true,
};
export const guest = (name, chatId = name) => ({
  channel: "chat",
  chatId,
  sessionKey: `chat:${chatId}`,
  principal: `chat:user:${name}`,
  shared: chatId !== name,
  senderId: name,
});

/** The real engine and supervisor, in memory. */
async function openOversight(scratch) {
  const store = await openSqliteStore(":memory:");
  const engine = createEngine({ state: store.state, disk: nodeDisk() });
  const supervisor = createSupervisor({ store, engine });
  onTestFinished(() => supervisor.close().then(() => store.close()));
  const event = ({ call, ...who }) => ({
    ...who,
    sessionId: call.sessionId,
    call: { ...call, home: scratch.home },
  });
  const oversight = {
    async judge(judged) {
      const { verdict, reason, approvalId, input } = await supervisor.judge({
        ...event(judged),
        type: "pre_action",
      });
      if (verdict === "allow" || verdict === "modify") return { allowed: true, input };
      return { allowed: false, reason, approvalId: verdict === "defer" ? approvalId : undefined };
    },
    observe: (judged, output) => supervisor.judge({ ...event(judged), type: "post_action", output }),
    prompt: (speaker, words, author) =>
      supervisor.judge({ ...speaker, type: "pre_prompt", text: "", words, author }),
    reply: (speaker, reply) => supervisor.judge({ ...speaker, type: "post_response", reply }),
    approval: supervisor.approval,
    approvals: supervisor.approvals,
    cancel: (id, reason) => supervisor.cancel(id, "local-agent", reason),
    async answer(id, answer) {
      const result = await supervisor.resolve(id, answer);
      if (result.status !== "ok") throw new Error(result.error);
    },
  };
  return { supervisor, oversight };
}

/** A local agent in a scratch home, on a scripted model. */
export async function rig({ script = [], defaults = {}, env = {}, files = {}, network, ...config } = {}) {
  const scratch = createScratch();
  const model = await startScriptedModel(script);
  onTestFinished(() => Promise.all([scratch.remove(), model.close()]));
  const { workspace, home, stateDir } = scratch;
  const write = (name, text) => {
    mkdirSync(dirname(join(workspace, name)), { recursive: true });
    writeFileSync(join(workspace, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const configFile = join(home, "config.json");
  const agents = { defaults: { workspace, model: "scripted", ...defaults } };
  const providers = { custom: { apiBase: model.url, apiKey: PROVIDER_KEY } };
  writeFileSync(configFile, JSON.stringify({ agents, providers, api: { port: 0 }, ...config }));
  const { supervisor, oversight } = await openOversight(scratch);
  const [warnings, heard] = [[], []];

  const outletFor = ({ sessionKey: to }) => ({
    reply: (text) => heard.push({ to, text }),
    send: (text, attachments) => heard.push({ to, text, attachments }),
    fail: (problem) => heard.push({ to, problem }),
  });
  async function open() {
    const setup = await loadSetup({
      kitHome: join(home, "kit"),
      configFile,
      home,
      stateDir,
      env: { ...scratch.env, ...env },
    });
    const onWarning = (warning) => warnings.push(warning);
    const agent = await openLocalAgent({ setup, oversight, network, onWarning, retryDelaysMs: [1] });
    agent.outlets.set("cli", outletFor).set("chat", outletFor);
    onTestFinished(agent.close);
    return agent;
  }

  const self = {
    ...{ scratch, model, supervisor, warnings, heard, write, configFile },
    agent: await open(),
    async restart() {
      await self.agent.close();
      self.agent = await open();
    },
    read: (name) => readFileSync(join(workspace, name), "utf8"),
    say: (text, origin = owner, { outlet, ...rest } = {}) =>
      self.agent.handle({ text, origin, outlet: { ...outletFor(origin), ...outlet }, ...rest }),
    /** Has the model make one call, and gives what it reads back. */
    async use(name, input, origin = owner, options = {}) {
      model.push(call(name, input), "Done.");
      await self.say("Go.", origin, options);
      return model.requests.at(-1).messages.at(-1).content;
    },
    /** Everything that the model was sent in its last request. */
    lastSent: () => JSON.stringify(model.requests.at(-1).messages),
    offered: () => model.requests.at(-1).tools.map((tool) => tool.function.name),
    records: async () =>
      (await supervisor.reports.decisions({ eventType: "pre_action" })).decisions.reverse(),
  };
  return self;
}
