import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createAgent } from "@clawsentry/agent";
import { agentOptionsFrom } from "@clawsentry/agent/config";
import { KeyedQueue } from "@clawsentry/common/queue";
import { redact } from "@clawsentry/effects/secrets";
import { createMcpHost } from "@clawsentry/mcp";
import type { RetryOptions } from "@clawsentry/models";
import { isolatedTools, RecentBundles } from "@clawsentry/tabletop";
import { ChatModels } from "./chat-models.js";
import { BUILT_IN_SKILLS, type Setup } from "./config.js";
import { openJobs } from "./cron/jobs.js";
import { guardFor } from "./guard.js";
import { withMemory } from "./memory/memory.js";
import { nanobotSessions } from "./nanobot/sessions.js";
import { readOwnFile } from "./own-files.js";
import { rightsOf, rolesIn, type Sender } from "./people/rights.js";
import { Speakers } from "./people/speakers.js";
import { secretScrubber } from "./secrets.js";
import { openGoals } from "./tools/goals.js";
import type { Network } from "./tools/web-fetch.js";
import type { Origin, Outlet, Oversight } from "./types.js";

export const AGENT_ID = "local-agent";

export interface LocalAgentOptions extends RetryOptions {
  setup: Setup;
  oversight: Oversight;
  onWarning(message: string): void;
  /** Replaces DNS and sockets for the web tools. */
  network?: Network;
}

/** All that lasts as long as the agent. Nothing connects until it is used. */
export function openParts({ setup, oversight, onWarning, network, ...retry }: LocalAgentOptions) {
  const { config, configFile, env, workspace, privateDir } = setup;
  const context = { workspace, configFile, env, onWarning, builtInSkills: BUILT_IN_SKILLS };
  const optionsWith = (modelPreset?: string) =>
    agentOptionsFrom(
      { ...config, agents: { defaults: { ...config.agents.defaults, modelPreset } } },
      {
        ...context,
        ...retry,
        readFile: (file) => readOwnFile(setup, file),
        showPaths: config.tools.file.enable,
      },
    );
  const options = optionsWith(config.agents.defaults.modelPreset);
  mkdirSync(workspace, { recursive: true });
  const scrub = secretScrubber(setup);
  const conceal = (text: string) => redact(scrub(text));
  const bundles = new RecentBundles();
  const folderUse = new KeyedQueue();
  const roles = rolesIn(setup);
  const speakers = new Speakers(privateDir);
  const rightsFor = (sender: Sender) => rightsOf(sender, setup, roles.get(sender.channel));

  async function remember(summary: string, sessionKey: string): Promise<void> {
    const speaker = speakers.of(sessionKey);
    if (!speaker) return;
    const { memory } = rightsFor(speaker).folders;
    await withMemory({ setup, folderUse }, memory, ({ history }) => history.add(conceal(summary)));
  }

  return {
    setup,
    oversight,
    onWarning,
    network,
    scrub,
    conceal,
    /** By channel: who is named there. */
    roles,
    speakers,
    rightsOf: rightsFor,
    model: options.model,
    models: new ChatModels(setup, options.model, (preset) => optionsWith(preset).model),
    agent: createAgent({
      ...options,
      guard: guardFor(oversight, AGENT_ID),
      privateSessions: join(privateDir, "sessions"),
      nanobotSessions: nanobotSessions(setup),
      redact: conceal,
      onSummary: (summary, sessionKey) =>
        remember(summary, sessionKey).catch((error) => onWarning(`A summary was not kept: ${error.message}`)),
    }),
    mcp: createMcpHost({
      servers: config.tools.mcpServers,
      ssrfWhitelist: config.tools.ssrfWhitelist,
      mediaDirectory: join(privateDir, "media"),
      signIn: {
        folder: join(privateDir, "mcp-logins"),
        show: (page, server) => onWarning(`To sign in to the MCP server at ${server.host}, open ${page}`),
      },
      onWarning,
    }),
    bundles,
    isolated: isolatedTools(options.model, bundles),
    /** By folder: keeps a sandboxed command from swapping a file for a link while another tool opens it. */
    folderUse,
    jobs: openJobs(privateDir),
    goals: openGoals(privateDir),
    /** By channel: how to reach a chat when nobody has just spoken in it. */
    outlets: new Map<string, (origin: Origin) => Outlet>(),
  };
}

export type Parts = ReturnType<typeof openParts>;
