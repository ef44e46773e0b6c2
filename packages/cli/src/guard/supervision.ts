import { existsSync } from "node:fs";
import { createEngine, defaultRules } from "@clawsentry/engine";
import { analysisThreads } from "@clawsentry/engine/src/threads";
import type { Model } from "@clawsentry/models";
import type { Services } from "@clawsentry/server";
import type { Store } from "@clawsentry/store";
import { createSupervisor, type Supervisor } from "@clawsentry/supervisor";
import { builtFile } from "../built-file.js";
import type { Config } from "../config/read.js";
import { keepReportingHooks, linkOf } from "../team/link.js";
import { handedOutFile } from "../team/managed.js";
import { handOut } from "../team/policy.js";
import { warn } from "../terminal/process.js";
import { engineOptions } from "./engine.js";
import { sharedHistory } from "./history.js";
import { recordedHistory, reviewFor } from "./review.js";
import { openStore } from "./store.js";

export interface Supervision extends Services {
  store: Store;
  /** The same records, approvals and operators, with calls judged under another agent's settings. */
  under(config: Config, model?: Model): Promise<Services>;
  close(): Promise<void>;
}

interface Role {
  /** Those of a process that serves others, which their calls must leave alone. */
  port?: number;
  pid?: number;
  /** None by default: a command run with other settings must never delete a gateway's history. */
  retentionSeconds?: number;
  /** It reviews calls. */
  model?: Model;
}

/** The store, the engine and the supervisor over them. */
export async function openSupervision(config: Config, role: Role = {}): Promise<Supervision> {
  const handedOut = handedOutFile(config);
  const teamPolicy = handedOut === undefined ? undefined : handOut(handedOut);
  const store = await openStore(config, role.retentionSeconds);
  const threads = analysisThreads(builtFile("analysis-thread.mjs"));
  const files = sharedHistory(config);
  const stays = role.pid !== undefined;

  async function judgingUnder(own: Config, model: Model | undefined) {
    const { settings, origins, paths } = own;
    // With no port there are few calls, so each can afford to look at the policy files.
    const options = await engineOptions(own, {
      recheckMs: role.port === undefined ? 0 : undefined,
      holds: true,
    });
    const self = { ...options.self, port: role.port ?? options.self?.port, pid: role.pid };
    const history = recordedHistory(() => supervisor.reports);
    const review = model && (await reviewFor(settings, model, { state: store.state, self, history }));
    const { policy } = options;
    const here = { tool: "bash", input: {}, cwd: process.cwd(), home: paths.home };
    return {
      judging: {
        engine: createEngine({
          ...options,
          self,
          ...threads,
          state: store.state,
          checkpoints: files.checkpoints,
          reviewers: review?.reviewers,
        }),
        approvalTimeoutMs: options.approvalTtlMs,
        maxOpenApprovals: settings.CS_DEFER_MAX_PENDING,
        unattended: settings.CS_UNATTENDED === "off" ? undefined : settings.CS_UNATTENDED,
        hold: settings.CS_DEFER_BRIDGE_ENABLED,
        // With no port, only the user's own agents can ask.
        rateLimitPerMinute:
          role.port !== undefined || origins.CS_RATE_LIMIT_PER_MINUTE ? settings.CS_RATE_LIMIT_PER_MINUTE : 0,
      },
      rules: () => [
        ...defaultRules,
        ...((typeof policy === "function" ? policy(here) : policy)?.rules ?? []),
      ],
      history: files.history,
      llmUsage: review?.usage,
      reviewTiers: review?.reviewers.map(({ tier }) => tier),
    };
  }

  const { judging, ...services } = await judgingUnder(config, role.model);
  const supervisor: Supervisor = createSupervisor({
    ...judging,
    store,
    isTeamGateway: teamPolicy !== undefined && role.port !== undefined,
    link: linkOf(config, stays, role.port !== undefined || handedOut !== undefined),
    onWarning: warn,
  });
  const stopReportingHooks = stays ? keepReportingHooks(config) : undefined;
  await supervisor.importJournal(config.paths.journal);
  return {
    ...services,
    store,
    supervisor,
    teamPolicy,
    async under(other, model) {
      const { judging, ...services } = await judgingUnder(other, model);
      return { ...services, supervisor: supervisor.withOptions(judging) };
    },
    async close() {
      stopReportingHooks?.();
      await supervisor.close();
      await files.close();
      await store.close();
    },
  };
}

/** For a command that only reads records, and must see those of a version 1 hook journal too. */
export async function importJournalOnce(config: Config): Promise<void> {
  if (existsSync(config.paths.journal)) await (await openSupervision(config)).close();
}
