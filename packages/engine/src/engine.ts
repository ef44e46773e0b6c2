import { messageOf } from "@clawsentry/common";
import type { ToolCall } from "@clawsentry/effects";
import { Analyses, NotReady } from "./analyses.js";
import { WrittenPrompts } from "./authority/authorship.js";
import { type CompiledPolicy, compilePolicy } from "./compile-policy.js";
import type { Decision } from "./decision.js";
import type { Engine, EngineOptions, EvaluateOptions, Update } from "./engine-types.js";
import { keepPermits } from "./grants/session-permits.js";
import { compareAndObserve } from "./history/comparing.js";
import { recall, rememberSeen } from "./history/memory.js";
import { deferUnsaved, needsCheckpoint, saveCheckpoint } from "./history/saving.js";
import { type EngineParts, Judgement } from "./judgement.js";
import { observe } from "./observing.js";
import type { Policy } from "./policy.js";
import { globsOf, placesOf } from "./reaching.js";
import { needsReview, review } from "./reviewing.js";
import { answerTo, setAnswer } from "./session/answers.js";
import { disown } from "./session/files.js";
import { memoryState, type SessionState } from "./state.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const NO_POLICY: Policy = {};

function failure(error: unknown): Decision {
  const reason = `The call could not be judged: ${messageOf(error)}`;
  return {
    verdict: "block",
    risk: "high",
    reason,
    rules: ["engine-failure"],
    findings: [{ rule: "engine-failure", source: "system", verdict: "block", risk: "high", reason }],
    effects: [],
    subject: "",
    tier: "L1",
    dimensions: { d1: 0, d2: 0, d3: 0, d4: 0, d5: 0, d6: 0 },
    score: 0,
    notices: [],
  };
}

const decisionIn = (step: Decision | Judgement) => (step instanceof Judgement ? undefined : step);

/** Callers in plain JavaScript, and callers that pass JSON on, get no help from the types. */
function checkShape(call: ToolCall): void {
  if (typeof call?.tool !== "string" || call.tool.trim() === "")
    throw new TypeError("its tool must be a name");
  for (const key of ["cwd", "workspace", "home", "sessionId"] as const) {
    if (typeof (call[key] ?? "") !== "string") throw new TypeError(`its ${key} must be text`);
  }
}

export function createEngine(options: EngineOptions = {}): Engine {
  const { guards = [], reviewers = [], checkpoints, state: port = memoryState() } = options;
  const { approvalTtlMs = DAY_MS, now = Date.now, policy = NO_POLICY } = options;
  const written = new WrittenPrompts();
  const compiled = new WeakMap<Policy, CompiledPolicy>();

  function compile(source: Policy): CompiledPolicy {
    const known = compiled.get(source) ?? compilePolicy(source, options);
    compiled.set(source, known);
    return known;
  }
  // A mistake in the options shows now, not at the first call.
  const fixed = compile(typeof policy === "function" ? NO_POLICY : policy);

  function partsFor(call: ToolCall): EngineParts {
    const inForce = typeof policy === "function" ? compile(policy(call)) : fixed;
    return {
      policy: inForce,
      analyses: new Analyses(inForce, options.analyzeSlow),
      guards,
      written,
      approvalTtlMs,
      now: now(),
    };
  }

  /** Most calls are decided here, in one update. The rest wait for grants, a reviewer or a checkpoint. */
  function begin(
    call: ToolCall,
    given: EvaluateOptions,
    parts: EngineParts,
    state?: SessionState,
  ): Decision | Judgement {
    const judgement = new Judgement(call, given, parts, state);
    const wider = judgement.analysis.local
      ? parts.policy.source.reaching?.(placesOf(judgement.analysis), globsOf(judgement.analysis))
      : undefined;
    if (wider) {
      // Those projects' policies can change what its paths are, so it is analysed anew.
      parts.policy = compile(wider);
      parts.analyses = parts.analyses.under(parts.policy);
      return begin(call, given, parts, state);
    }
    if (checkpoints && given.expectsUndo && !judgement.analysis.local) deferUnsaved(judgement);
    if (judgement.needsPermits) return judgement;
    if (given.preview) return judgement.decide();
    if (state) judgement.consult(state);
    const saves = checkpoints !== undefined && needsCheckpoint(judgement);
    if (saves && state) judgement.recalled = recall(state);
    if (saves || needsReview(judgement, reviewers)) return judgement;
    return state ? judgement.settle(state) : judgement.decide();
  }

  function updateOf(sessionId: string | undefined, given: EvaluateOptions): Update<Decision> | undefined {
    return sessionId ? (given.update ?? ((step) => port.update(sessionId, step))) : undefined;
  }

  /** Gives the judgement back if it must be made anew. */
  async function finish(
    judgement: Judgement,
    update: Update<Decision> | undefined,
  ): Promise<Decision | Judgement> {
    await review(judgement, reviewers, now);
    const saved =
      checkpoints && needsCheckpoint(judgement) && (await saveCheckpoint(judgement, checkpoints, now));
    const settle = (state: SessionState) => {
      if (judgement.hasLostGrant(state)) return judgement;
      if (saved) rememberSeen(state, saved);
      if (saved) disown(judgement.analysis.files, saved.foreign);
      return judgement.settleLater(state);
    };
    return update ? update(settle, decisionIn) : judgement.decide();
  }

  async function evaluate(
    call: ToolCall,
    given: EvaluateOptions = {},
    known?: EngineParts,
  ): Promise<Decision> {
    let parts = known;
    try {
      checkShape(call);
      const ready = parts ?? partsFor(call);
      parts = ready;
      const update = updateOf(call.sessionId, given);
      const started = update
        ? update((state) => begin(call, given, ready, state), decisionIn)
        : begin(call, given, ready);
      const outcome = started instanceof Promise ? await started : started;
      if (!(outcome instanceof Judgement)) return outcome;
      if (!outcome.needsPermits) {
        const finished = await finish(outcome, update);
        return finished instanceof Judgement ? await evaluate(call, given) : finished;
      }
      ready.lasting = (await given.permits?.(outcome.pardons.hashes)) ?? [];
      return await evaluate(call, given, ready);
    } catch (error) {
      if (!(error instanceof NotReady)) return failure(error);
      return error.prepare().then(() => evaluate(call, given, parts), failure);
    }
  }

  return {
    evaluate: (call, given) => evaluate(call, given),
    state: port,
    async observe(observation, given = {}) {
      const call = observation.kind === "output" ? observation.call : { tool: "prompt", input: undefined };
      return checkpoints
        ? compareAndObserve(observation, given, partsFor(call), port, checkpoints)
        : observe(observation, given, partsFor(call), port);
    },
    async answer(sessionId, fingerprint, answer) {
      const at = now();
      const lasts = typeof answer === "object" && answer.scope === "session";
      const until = lasts ? Number.MAX_SAFE_INTEGER : at + approvalTtlMs;
      const kept = typeof answer === "object" ? { grant: answer, until } : { denied: true as const, until };
      await port.update(sessionId, (state) => {
        const permits = answerTo(state, fingerprint, at)?.permits;
        if (lasts && permits && answer.input === undefined)
          keepPermits(state, permits, { scope: "session", by: answer.by });
        setAnswer(state, fingerprint, answer === "deny" ? undefined : kept, at);
      });
    },
  };
}
