import { join } from "node:path";
import { createAgent, type GuardRequest, type ToolGuard } from "@clawsentry/agent";
import { agentOptionsFrom, type ConfigContext, type SharedConfig } from "@clawsentry/agent/config";
import { redact } from "@clawsentry/effects/secrets";
import { createMcpHost } from "@clawsentry/mcp";
import { createApp } from "./http/app.js";
import type { Tracer } from "./tracer.js";
import { Journal } from "./turn/journal.js";
import { Scheduler } from "./turn/scheduler.js";
import { deleteSpentMedia } from "./workspace/room.js";
import { openWorkspace, realPathOf, type WorkspaceOptions } from "./workspace/workspace.js";

export interface HostedRuntimeOptions extends Pick<ConfigContext, "configFile" | "env" | "retryDelaysMs"> {
  config: SharedConfig;
  /** What a supervisor presents as its bearer token. */
  token: string;
  workspace: Omit<WorkspaceOptions, "onWarning" | "makeRoom">;
  guard: ToolGuard;
  tracer?: Tracer;
  onWarning(message: string): void;
}

export interface HostedRuntime {
  fetch(request: Request): Response | Promise<Response>;
  /** Lets open turns end, for up to `graceMs`, then closes the MCP servers and frees the workspace's slot. */
  close(graceMs?: number): Promise<void>;
}

const MIN_TOKEN_BYTES = 32;
const JOURNAL_FILE_BYTES = 16 * 1024 * 1024;
const GRACE_MS = 25_000;

function checkSettings({ config, token, onWarning }: HostedRuntimeOptions): void {
  if (config.tools.distribution !== "hosted") {
    throw new Error('The hosted worker needs tools.distribution: "hosted" in its config.');
  }
  if (Buffer.byteLength(token) < MIN_TOKEN_BYTES) {
    throw new Error(
      `SAGASMITH_WORKER_SERVICE_TOKEN must be set, and hold at least ${MIN_TOKEN_BYTES} bytes.`,
    );
  }
  const servers = Object.entries(config.tools.mcpServers);
  const others = [
    ...servers.flatMap(([, server]) => [server.delegationSecret, server.authContextSecret]),
    ...Object.values(config.providers).map(({ apiKey }) => apiKey),
  ];
  if (others.includes(token)) {
    throw new Error(
      "SAGASMITH_WORKER_SERVICE_TOKEN must be dedicated, but it is also a secret or key in the config.",
    );
  }
  for (const [name, { delegationSecret, authContextSecret, injectPrincipal }] of servers) {
    if (!delegationSecret && !authContextSecret) {
      onWarning(`tools.mcpServers.${name} has no delegationSecret, so calls to it are not signed.`);
    } else if (injectPrincipal === false) {
      throw new Error(
        `tools.mcpServers.${name} has a secret, so its calls are signed for the requester: injectPrincipal cannot be false.`,
      );
    }
  }
}

/** The guard knows a session by one name, whoever's turn it is. The operator should see what the model is told. */
function sessionGuard(guard: ToolGuard, sessionId: string, log: (message: string) => void): ToolGuard {
  const named = (request: GuardRequest) => ({ ...request, call: { ...request.call, sessionId } });
  return {
    observe: async (request, output) => guard.observe?.(named(request), output),
    async check(request) {
      const answer = await guard.check(named(request));
      if (!answer.allowed) log(`${request.call.tool} in ${sessionId}: ${answer.reason}`);
      return answer;
    },
  };
}

/** Rejects for bad settings, before it takes a workspace slot, and when there is no slot. */
export async function createHostedRuntime(options: HostedRuntimeOptions): Promise<HostedRuntime> {
  checkSettings(options);
  const { config, configFile, env, retryDelaysMs, guard, tracer } = options;
  const onWarning = (message: string) => options.onWarning(redact(message));
  const path = realPathOf(options.workspace.path);
  const settings = agentOptionsFrom(config, { workspace: path, configFile, env, retryDelaysMs, onWarning });
  const agent = createAgent({ ...settings, guard, redact });
  const { mcpServers: servers, ssrfWhitelist } = config.tools;
  const mediaDirectory = join(path, "media");
  const host = createMcpHost({ servers, ssrfWhitelist, mediaDirectory, onWarning });

  const journal = new Journal(path, Math.min(JOURNAL_FILE_BYTES, options.workspace.maxBytes / 8));
  const makeRoom = async () => deleteSpentMedia(mediaDirectory) || journal.forgetSpent();
  const workspace = await openWorkspace({ ...options.workspace, makeRoom, onWarning });
  const scheduler = new Scheduler({
    agent,
    guardFor: (sessionId) => sessionGuard(guard, sessionId, onWarning),
    maxToolResultChars: config.agents.defaults.maxToolResultChars,
    modelId: settings.model.id,
    host,
    workspace,
    journal,
    tracer,
    onWarning,
  });
  const app = createApp(options.token, scheduler, host);

  return {
    fetch: (request) => app.fetch(request),
    async close(graceMs = GRACE_MS) {
      await scheduler.drain(graceMs);
      const flushed = tracer
        ?.close()
        .catch((error) => onWarning(`Traces were not exported: ${error?.message ?? error}`));
      await Promise.all([host.close(), workspace.close(), flushed]);
    },
  };
}
