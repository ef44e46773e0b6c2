import { setMaxListeners } from "node:events";
import { messageOf } from "@clawsentry/common";
import { acknowledge, reopen } from "./alerts.js";
import { Answers } from "./approvals/answers.js";
import { Operators } from "./approvals/operators.js";
import type { Context } from "./context.js";
import { readEnforcement, release } from "./enforcement.js";
import { createGrants } from "./grants/index.js";
import { GrantStore } from "./grants/store.js";
import { Intake } from "./intake.js";
import { importJournal } from "./journal/import.js";
import { Judge } from "./judge.js";
import { gauge, Metrics } from "./metrics.js";
import { previews } from "./preview.js";
import { RateLimit } from "./rate-limit.js";
import { DEFAULT_APPROVAL_TIMEOUT_MS } from "./record/build.js";
import { approvalView } from "./record/views.js";
import { createReports } from "./reports/index.js";
import { Stream } from "./stream.js";
import type { JudgingOptions, Supervisor, SupervisorOptions } from "./supervisor-types.js";
import { createTeam } from "./team/index.js";
import { Link } from "./team/link.js";

const DEFAULT_MAX_OPEN = 1000;
const DEFAULT_RATE_LIMIT = 300;
const REACH_WITHIN_MS = 2500;

export function createSupervisor(options: SupervisorOptions): Supervisor {
  const { store, engine, now = Date.now } = options;
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const context: Context = {
    store,
    engine,
    grants: new GrantStore(store, now),
    now,
    warn: (text) => options.onWarning?.(text),
    closing: closing.signal,
  };

  const answers = new Answers(context, options.isTeamGateway);
  const operators = new Operators(context);
  const metrics = new Metrics();
  const stream = new Stream(context);
  const link = options.link && new Link(context, answers, operators, options.link);

  async function reachOperators(): Promise<string | undefined> {
    if (link?.isMember) return link.syncWithin(REACH_WITHIN_MS);
    return options.isTeamGateway ? undefined : "this machine has joined no team";
  }

  function intakeFor(given: JudgingOptions): Intake {
    if (given.engine.state !== store.state) {
      throw new Error("The engine must keep its state in the store: createEngine({ state: store.state })");
    }
    const own = { ...context, engine: given.engine };
    const judge = new Judge(own, answers, {
      timeoutMs: given.approvalTimeoutMs ?? DEFAULT_APPROVAL_TIMEOUT_MS,
      maxOpen: given.maxOpenApprovals ?? DEFAULT_MAX_OPEN,
      unattended: given.unattended,
    });
    const rateLimit = new RateLimit(given.rateLimitPerMinute ?? DEFAULT_RATE_LIMIT);
    return new Intake({
      context: own,
      judge,
      answers,
      operators,
      rateLimit,
      metrics,
      hold: given.hold ?? true,
      reachOperators,
      onEvent: (event) => link?.onEvent(event),
    });
  }
  const intake = intakeFor(options);

  const supervisor: Supervisor = {
    judge: (event, judgeOptions) => intake.judge(event, judgeOptions),
    refuse: (source, reason) => intake.refuse(source, reason),
    recordBlock: (event, block) => intake.recordBlock(event, block),
    withOptions(given) {
      const other = intakeFor(given);
      return { ...supervisor, judge: (event, judgeOptions) => other.judge(event, judgeOptions) };
    },
    ...previews(context),

    async approvals(filter) {
      const open = await store.openApprovals({ sessionId: filter?.sessionId, limit: filter?.limit });
      return open.filter(({ expires_at }) => now() < expires_at).map(approvalView);
    },
    async approval(id) {
      const approval = await answers.find(id);
      return approval && approvalView(approval);
    },
    resolve: (id, answer) => answers.resolve(id, answer),
    cancel: (id, by, reason) => answers.cancel(id, by, reason),
    grants: createGrants(context, answers),
    attachOperator: () => operators.attach(),
    team: createTeam(context, operators),
    reportToTeam: async (extras) => link?.sync(extras),

    acknowledge: (alertId, by) => acknowledge(context, alertId, by),
    reopen: (alertId) => reopen(context, alertId),
    enforcement: async (sessionId) => (await readEnforcement(context, [sessionId]))(sessionId),
    release: (sessionId, by) => release(context, answers, sessionId, by),

    subscribe: (subscribeOptions) => stream.subscribe(subscribeOptions),
    async importJournal(directory) {
      await importJournal(store, directory, context.warn);
      answers.expectExpiry(now());
    },

    reports: createReports(context),
    async metrics() {
      // Counters matter most when the database is away, so only its gauges go missing then.
      const gauges = await Promise.all([store.totals([0]), store.approvalQueue()]).then(
        ([[totals], { open }]) => [
          gauge("active_sessions", "Sessions that have not ended", totals?.active_sessions ?? 0),
          gauge("defers_pending", "Open approvals", open),
        ],
        () => [],
      );
      return [...metrics.families(), ...gauges];
    },
    async health() {
      const health = { backend: store.backend, records: 0, cachedRequests: intake.requests.size };
      try {
        const problem = await store.problem();
        if (problem) return { ...health, problem };
        return { ...health, records: (await store.totals([0]))[0]?.records ?? 0 };
      } catch (error) {
        return { ...health, problem: messageOf(error) };
      }
    },
    close: async () => closing.abort(),
  };
  return supervisor;
}
