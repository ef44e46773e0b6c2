import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Running, type Scratch, spawnCli } from "@clawsentry/testing";

export { LEDGER_OPERATIONS, startLedger } from "./ledger.js";

export const TOKEN = "the-service-token-of-this-test-worker";
export const SECRET = "the-delegation-secret-of-this-test-server";

export const inMinutes = (minutes: number) => new Date(Date.now() + minutes * 60_000).toISOString();

/** A valid request for a new turn, from the campaign's owner. */
export function turnRequest(trusted: object = {}, { content = "I sneak past the guard.", ...rest } = {}) {
  const turn = randomUUID();
  return {
    session_id: "room-1",
    messages: [{ role: "user", content }] as [{ role: "user"; content: string }],
    trusted_context: {
      caller_principal: "workload:web",
      workload_identity: "hosted-worker",
      requester_principal: "user:ann",
      resource_owner_principal: "user:ann",
      acting_host_principal: "workload:agent",
      conversation_principal: "room:1",
      authorized_audience: "tabletop",
      room_turn_id: turn,
      campaign_id: "campaign-1",
      idempotency_key: `key-${turn}`,
      system_id: "tabletop",
      base_revision: 0,
      allowed_operations: ["campaign_query", "resolution"],
      expires_at: inMinutes(5),
      ...trusted,
    },
    ...rest,
  };
}

export function hostedConfig(modelUrl: string, mcpServers: object = {}) {
  return {
    agents: { defaults: { model: "scripted", provider: "custom" } },
    providers: { custom: { apiBase: modelUrl } },
    tools: { distribution: "hosted", mcpServers, ssrfWhitelist: ["127.0.0.1/32"] },
  };
}

export interface WorkerOptions {
  config: object;
  /** The workspace's id, and its folder under `workspaces`. */
  name?: string;
  args?: string[];
  env?: Record<string, string>;
}

/** Starts the built worker. Removing the scratch folder ends it. */
export function spawnWorker(
  scratch: Scratch,
  { config, name = "one", args = [], env }: WorkerOptions,
): Running {
  const file = join(scratch.root, `${name}.json`);
  writeFileSync(file, JSON.stringify(config));
  const workspace = join(scratch.root, "workspaces", name);
  const flags = ["--port", "0", "--workspace", workspace, "--workspace-id", name, "--config", file];
  return spawnCli(scratch, [...flags, ...args], {
    bin: "../../hosted-worker/dist/worker.js",
    env: { CS_STATE_DIR: "", CS_HTTP_PORT: "", SAGASMITH_WORKER_SERVICE_TOKEN: TOKEN, ...env },
  });
}

export async function startWorker(
  scratch: Scratch,
  options: WorkerOptions,
): Promise<Running & { url: string }> {
  const running = spawnWorker(scratch, options);
  const [, url = ""] = await running.printed(/listening on (\S+)\s/);
  return { ...running, url };
}
