import { type Analysis, contentOf, type Effect, type ToolCall } from "@clawsentry/effects";
import type { Analyses } from "./analyses.js";
import { Authority } from "./authority/authority.js";
import type { WrittenPrompts } from "./authority/authorship.js";
import type { CompiledPolicy } from "./compile-policy.js";
import {
  type Decision,
  type Dimensions,
  type Finding,
  type Notice,
  type Review,
  RISKS,
  riskAtLeast,
} from "./decision.js";
import type { EvaluateOptions } from "./engine-types.js";
import type { Grant } from "./grants/grant.js";
import { Pardons } from "./grants/pardons.js";
import type { HeldPermit } from "./grants/permit.js";
import { sessionPermits } from "./grants/session-permits.js";
import { withoutEnvValues } from "./hide-env-values.js";
import { withoutSecrets } from "./hide-secrets.js";
import type { CheckpointRequest } from "./history/port.js";
import { matchRules } from "./match-rules.js";
import type { Guard, GuardContext, HistoryEntry } from "./ports.js";
import { injectionScore } from "./scan/index.js";
import { dimensionsOf, passingRisk, scoreFinding, scoreOf } from "./score.js";
import { type Activity, activityWith, historyRisk, saveActivity } from "./session/activity.js";
import {
  answerTo,
  DENIED,
  fingerprintOf,
  mayHaveAnswer,
  setAnswer,
  standingIn,
  stillStanding,
} from "./session/answers.js";
import { fileMemory, rememberFiles } from "./session/files.js";
import { addToHistory, historyOf, matchSequences, type Step, stepsOf } from "./session/sequences.js";
import type { SessionState } from "./state.js";

export interface EngineParts {
  policy: CompiledPolicy;
  analyses: Analyses;
  guards: readonly Guard[];
  written: WrittenPrompts;
  /** The lasting grants that bear on the call, once they have been looked up. */
  lasting?: readonly HeldPermit[];
  approvalTtlMs: number;
  now: number;
}

const STRICTNESS = { allow: 0, defer: 1, block: 2 };
/** A generated script may have tens of thousands of effects, which nobody reads. */
const MAX_REPORTED_EFFECTS = 100;

const REWRITE_NEEDS_OPERATOR: Finding = {
  rule: "needs-operator",
  source: "system",
  verdict: "block",
  risk: "high",
  reason: "Only the team's operators may allow the call that was put in this one's place",
};

function byStrictness(a: Finding, b: Finding): number {
  return STRICTNESS[b.verdict] - STRICTNESS[a.verdict] || RISKS.indexOf(b.risk) - RISKS.indexOf(a.risk);
}

/** One call on its way to a decision. Each step that touches session state is synchronous. */
export class Judgement {
  analysis: Analysis;
  findings: Finding[];
  pardons: Pardons;
  readonly notices: Notice[] = [];
  readonly dimensions: Dimensions;
  readonly score: number;
  reviews: Review[] | undefined;
  checkpoint: string | undefined;
  /** What the session knows that a checkpoint needs. */
  recalled: Pick<CheckpointRequest, "prompt" | "seen"> | undefined;
  grant: Grant | undefined;
  history: readonly HistoryEntry[] = [];
  /** The same call was deferred before, and nobody has answered yet. */
  waiting = false;
  private denied = false;
  /** Its grant is one that the session holds, which a twin of this call may spend first. */
  private isAnswered = false;
  private fingerprint: string | undefined;
  private steps: string[] | undefined;
  private readonly activity: Activity;
  private readonly authority: Authority;

  /** Applies the rules, and changes nothing. */
  constructor(
    readonly call: ToolCall,
    readonly options: EvaluateOptions,
    readonly parts: EngineParts,
    state: SessionState | undefined,
  ) {
    const { tuning } = parts.policy;
    this.authority = new Authority(state, call.sessionId ?? "", parts.now);
    [this.analysis, this.findings, this.pardons] = this.applyRules(call, state);
    this.activity = activityWith(state, call.tool, parts.now, tuning);
    const { effects, subject } = this.analysis;
    const content = contentOf(call.input);
    const injection = injectionScore(content === undefined ? subject : `${subject}\n${content}`);
    const d6 = Math.min(3, injection + (this.authority.alert ? tuning.externalContentD6Boost : 0));
    this.dimensions = dimensionsOf(
      this.pardons.unfreed(effects),
      this.findings,
      historyRisk(this.activity, tuning),
      options.trust ?? 2,
      d6,
    );
    this.score = scoreOf(this.dimensions, tuning);
    const byScore =
      parts.policy.scoreDefers && !this.stops && scoreFinding(this.dimensions, this.score, tuning);
    if (byScore) this.findings.push(byScore);
  }

  get stops(): boolean {
    return this.findings.some(({ verdict }) => verdict !== "allow");
  }

  get blocked(): boolean {
    return this.findings.some(({ verdict }) => verdict === "block");
  }

  private get needsOperator(): boolean {
    const { managed } = this.parts.policy.source;
    return (
      managed !== undefined &&
      this.findings.some(({ rule, verdict }) => verdict === "defer" && managed.needsOperator(rule))
    );
  }

  /** The rules defer it, and a lasting grant may say otherwise. */
  get needsPermits(): boolean {
    const { options, parts, pardons } = this;
    return options.permits !== undefined && !parts.lasting && pardons.hashes.length > 0 && !this.blocked;
  }

  /** Brings in what the session knows: a person's answer, or else the sequences and the guards. */
  consult(state: SessionState): void {
    const { now, guards, policy } = this.parts;
    const answer = mayHaveAnswer(state, this.analysis) ? answerTo(state, this.identify(), now) : undefined;
    const grant = this.options.grant ?? answer?.grant;
    // An answer for good passes its own call only while the lasting grant stands.
    const stands = grant && (grant.scope !== "always" || this.pardons.freedAny);
    if (stands && !this.blocked && (grant.byOperator || !this.needsOperator)) {
      this.useGrant(state, grant);
      this.isAnswered = grant === answer?.grant;
      return;
    }
    this.denied = answer?.denied === true;
    this.waiting = answer !== undefined && !this.denied;
    if (this.denied) this.findings.push(DENIED);
    else if (answer?.standing && !this.stops) this.findings.push(stillStanding(answer.standing));
    if (this.waiting && this.stops) return;

    const step = this.step("low");
    if (step.steps.length > 0) {
      const notify = (notice: Notice) => this.notices.push(notice);
      this.findings.push(...matchSequences(state, step, policy.tuning.trajectoryAlertAction, notify));
    }
    this.history = historyOf(state);
    for (const guard of guards) {
      const finding = guard.check(this.guardContext(state));
      if (!finding) continue;
      const verdict = this.waiting && finding.verdict === "block" ? "defer" : finding.verdict;
      this.findings.push({ ...finding, verdict, source: "guard" });
    }
  }

  /** Makes the decision, and lets the session and the guards remember it. */
  settle(state: SessionState, activity = this.activity): Decision {
    const { now, guards, policy, approvalTtlMs } = this.parts;
    const decision = this.decide();
    // Spent together with the verdict, so that a verdict that cannot be stored spends nothing.
    if (this.grant && this.grant.scope !== "session") setAnswer(state, this.identify(), undefined, now);
    const runs = decision.verdict === "allow" || decision.verdict === "modify";
    const isNew = !this.waiting && !decision.grant && !this.grant;
    const isHighRisk = isNew && riskAtLeast(decision.risk, "high");
    saveActivity(state, activity, isHighRisk);
    rememberFiles(state, this.analysis.files, runs, this.analysis.subject);
    if (runs) this.authority.settle(state);
    // A deferred call may yet run, when the client asks its own user.
    if (decision.verdict !== "block") this.parts.written.add(this.call, this.analysis.effects, state);
    if (decision.verdict === "defer" && isNew) {
      const standing = standingIn(decision.findings);
      const { principal } = this.options;
      const permits = decision.offer?.permits.map((permit) =>
        principal ? { ...permit, principal } : permit,
      );
      setAnswer(state, this.identify(), { until: now + approvalTtlMs, standing, permits }, now);
    } else if (this.denied || (this.waiting && runs)) setAnswer(state, this.identify(), undefined, now);

    const step = this.step(decision.risk);
    const isRepeat = this.waiting && !runs;
    if (!isRepeat && (step.steps.length > 0 || isHighRisk))
      addToHistory(state, step, policy.tuning.trajectoryMaxEvents);
    if (!isRepeat) for (const guard of guards) guard.record?.(this.guardContext(state), decision);
    return decision;
  }

  hasLostGrant(state: SessionState): boolean {
    return this.isAnswered && !answerTo(state, this.identify(), this.parts.now)?.grant;
  }

  /** As `settle`, in a later update, when other calls of the session may have come between. */
  settleLater(state: SessionState): Decision {
    return this.settle(state, activityWith(state, this.call.tool, this.parts.now, this.parts.policy.tuning));
  }

  /** The decision as things stand. */
  decide(): Decision {
    const { dimensions, score, grant } = this;
    const { tuning, source } = this.parts.policy;
    const findings = this.findings.length > 1 ? this.findings.toSorted(byStrictness) : this.findings;
    const [worst] = findings;
    const decision: Decision = {
      verdict: worst?.verdict ?? "allow",
      risk: passingRisk(dimensions, score, tuning),
      reason: worst?.reason ?? "No rule objects",
      rules: worst ? [...new Set(findings.map(({ rule }) => rule))] : [],
      findings,
      effects: this.reportedEffects(),
      subject: this.analysis.subject,
      tier: this.reviews?.findLast(({ status }) => status === "completed")?.tier ?? "L1",
      dimensions,
      score,
      notices: this.notices,
    };
    for (const { risk } of findings) if (riskAtLeast(risk, decision.risk)) decision.risk = risk;
    if (worst?.safer) decision.safer = worst.safer;
    if (this.reviews) decision.reviews = this.reviews;
    if (this.checkpoint) decision.checkpoint = this.checkpoint;

    if (grant && decision.verdict !== "block") {
      const rewritten = grant.input !== undefined;
      decision.verdict = rewritten ? "modify" : "allow";
      decision.reason = `${rewritten ? "Rewritten" : "Allowed"} by ${grant.by}`;
      decision.grant = grant;
      if (rewritten) decision.input = grant.input;
    } else if (source.shadow && worst && worst.verdict !== "allow") {
      decision.verdict = "allow";
      decision.shadowed = worst.verdict;
    }
    this.pardons.explain(decision);
    if (decision.verdict === "defer" && this.needsOperator) decision.operatorsOnly = true;
    if (decision.verdict === "defer" || this.waiting || this.denied) decision.fingerprint = this.identify();
    return withoutEnvValues(decision, this.analysis, this.call);
  }

  private applyRules(call: ToolCall, state: SessionState | undefined): [Analysis, Finding[], Pardons] {
    const { policy } = this.parts;
    const { authority } = this;
    const { remote, trustName, suppose, principal, confined } = this.options;
    const disk = remote ? undefined : policy.analysis.disk;
    const given = {
      disk: suppose === "files" ? undefined : disk,
      memory: state && fileMemory(state),
      trustName,
    };
    const analysis = this.parts.analyses.of(call === this.call ? "call" : "rewrite", call, given);
    const situation = {
      hasWorkspace: analysis.located,
      suspicious: authority.alert !== undefined,
      authority,
      supposeUnasked: suppose !== undefined,
    };
    const held = () => [...sessionPermits(state, principal), ...(this.parts.lasting ?? [])];
    const pardons = new Pardons(call, analysis, policy, disk, held, confined ? principal : undefined);
    const findings = matchRules(analysis.effects, call, policy, situation, pardons, analysis.subject);
    return [analysis, withoutSecrets(findings, call.input, analysis.effects), pardons];
  }

  private useGrant(state: SessionState, grant: Grant): void {
    if (grant.input !== undefined)
      [this.analysis, this.findings, this.pardons] = this.applyRules(
        { ...this.call, input: grant.input },
        state,
      );
    if (!grant.byOperator && this.needsOperator) this.findings.push(REWRITE_NEEDS_OPERATOR);
    this.grant = grant;
  }

  private identify(): string {
    this.fingerprint ??= fingerprintOf(this.call, this.analysis, this.options.principal);
    return this.fingerprint;
  }

  private step(risk: Step["risk"]): Step {
    const { calls: call, tool } = this.activity;
    this.steps ??= stepsOf(this.analysis.effects);
    return {
      at: this.parts.now,
      eventId: this.options.eventId,
      call,
      tool,
      risk,
      steps: this.steps,
    };
  }

  private guardContext(state: SessionState): GuardContext {
    return {
      sessionId: this.call.sessionId ?? "",
      state,
      now: this.parts.now,
      eventId: this.options.eventId,
      notify: (notice) => this.notices.push(notice),
      call: this.call,
      effects: this.analysis.effects,
      findings: this.findings,
      pardoned: this.pardons.freedAny && !this.stops,
    };
  }

  private reportedEffects(): Effect[] {
    const { effects } = this.analysis;
    if (effects.length <= MAX_REPORTED_EFFECTS) return effects;
    const guilty = new Set(this.findings.map(({ effect }) => effect));
    return effects.filter((effect, index) => index < MAX_REPORTED_EFFECTS || guilty.has(effect));
  }
}
