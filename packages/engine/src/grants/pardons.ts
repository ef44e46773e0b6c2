import { type Analysis, analyzeSync, type Disk, type Effect, type ToolCall } from "@clawsentry/effects";
import { redact, secretsOf } from "@clawsentry/effects/secrets";
import type { CompiledPolicy } from "../compile-policy.js";
import type { Decision } from "../decision.js";
import type { Rule } from "../rule.js";
import { hashOf } from "../session/answers.js";
import { type Deed, deedOf, type Scene } from "./deed.js";
import type { Grant } from "./grant.js";
import { type HeldPermit, isSamePermit, type Permit } from "./permit.js";
import { projectOf } from "./project.js";

/** More than this is no longer something that a person reads before granting it. */
const MAX_PERMITS = 64;
/** A loop can repeat one effect thousands of times. */
const MAX_MATCHES = 1024;
/** Each match reads the call and its code again. */
const MAX_CHARACTERS_READ = 2_000_000;
const MAX_WORDS_LENGTH = 400;

const clipped = (words: string) =>
  words.length > MAX_WORDS_LENGTH ? `${words.slice(0, MAX_WORDS_LENGTH)}…` : words;

/** It objects to what the session has read, which a grant from another day knows nothing of. */
function isSituational(rule: Rule, effect: Effect): boolean {
  return rule.id === "after-injection" || effect.kind === "act";
}

/** Whether a grant may lift this rule. The one place that decides it. */
function isGrantable({ id, verdict }: Rule, { source }: CompiledPolicy): boolean {
  return verdict === "defer" && id !== "tamper" && source.managed?.mayLift(id) !== false;
}

function permitFor(
  rule: string,
  { identity, flags, aim }: Deed,
  { project }: Scene,
  grantee?: string,
): Permit {
  return { hash: hashOf([project.name, rule, identity, ...aim, ...(grantee ? [grantee] : [])]), flags };
}

/** Lets one call's effects pass the rules that a person has lifted for them, and notes what the rest would need. */
export class Pardons {
  private readonly used: { effect: Effect; grant: Grant }[] = [];
  private readonly wanted: { rule: string; permit: Permit; words: string; effect: Effect }[] = [];
  /** Something matched that no grant could free. */
  private hopeless = false;
  private matches = 0;
  private charactersRead = 0;
  private found: Scene | null | undefined;

  constructor(
    private readonly call: ToolCall,
    private readonly analysis: Analysis,
    private readonly policy: CompiledPolicy,
    private readonly disk: Disk | undefined,
    private readonly held: () => readonly HeldPermit[],
    /** Whose grants alone count, if not everyone's. */
    private readonly grantee?: string,
  ) {}

  /** Asked for every match of a rule, before like findings are merged. */
  lifts(rule: Rule, effect: Effect): boolean {
    const commands =
      this.policy.source.exceptions?.flatMap((it) => (it.rule === rule.id && it.command) || []) ?? [];
    if (isSituational(rule, effect) && commands.length === 0) return false;
    const hasRoom = ++this.matches <= MAX_MATCHES && this.charactersRead <= MAX_CHARACTERS_READ;
    for (const { length } of [this.analysis.subject, ...(effect.cause?.code ?? [])])
      this.charactersRead += length;
    const scene = hasRoom && this.wanted.length < MAX_PERMITS ? this.scene() : undefined;
    const deed = scene && deedOf(effect, scene);
    const permit = deed && permitFor(rule.id, deed, scene, this.grantee);
    if (deed && commands.some((command) => this.isExcepted(command, rule, deed, scene))) return true;
    if (isSituational(rule, effect)) return false;
    if (!permit || effect.cause?.aimIsKnown === false || !isGrantable(rule, this.policy)) {
      this.hopeless = true;
      return false;
    }
    const grant = this.held().find((held) => isSamePermit(held, permit))?.grant;
    if (grant) this.used.push({ effect, grant });
    else if (!this.wanted.some((known) => isSamePermit(known.permit, permit)))
      this.wanted.push({ rule: rule.id, permit, words: deed.words, effect });
    return grant !== undefined;
  }

  /** The hashes under which a lasting grant for this call would be kept. */
  get hashes(): string[] {
    return this.wanted.map(({ permit }) => permit.hash);
  }

  get freedAny(): boolean {
    return this.used.length > 0;
  }

  /** What was granted must not come back as a high score. */
  unfreed(effects: Effect[]): Effect[] {
    if (!this.freedAny) return effects;
    const freed = new Set(this.used.map(({ effect }) => effect));
    return effects.filter((effect) => !freed.has(effect));
  }

  /** Adds to a decision which grants let it pass, or what one would have to free. */
  explain(decision: Decision): void {
    const stop = decision.shadowed ?? decision.verdict;
    const grant = this.used[0]?.grant;
    if (stop === "allow" && grant) {
      decision.grant = { ...decision.grant, ...grant };
      decision.grantIds = [...new Set(this.used.flatMap(({ grant }) => grant.id ?? []))];
      decision.reason = `Allowed by ${grant.by}, ${grant.id ? `under ${grant.id}` : "for this session"}`;
    }
    if (stop !== "defer" || this.hopeless || !this.found) return;
    const stopping = decision.findings.filter(({ verdict }) => verdict !== "allow").map(({ rule }) => rule);
    const wanted = this.wanted.filter(({ rule }) => stopping.includes(rule));
    if (wanted.length === 0) return;
    const secrets = secretsOf(this.call.input, this.analysis.effects);
    decision.offer = {
      project: this.found.project.name,
      frees: [...new Set(wanted.map(({ words }) => clipped(redact(words, secrets))))],
      permits: wanted.map(({ permit }) => permit),
      byVariable:
        wanted.some(({ effect }) => effect.cause?.byVariable || effect.landing?.source?.startsWith("$")) ||
        undefined,
    };
  }

  private scene(): Scene | undefined {
    if (this.found === undefined) {
      const { call, analysis, disk } = this;
      const project = projectOf(
        call,
        analysis.workspace,
        disk?.kind(call.cwd ?? "") === "directory" ? disk : undefined,
      );
      this.found = project ? { call, analysis, project } : null;
    }
    return this.found ?? undefined;
  }

  /** Whether a policy's command, run at the top of the project, would do the same. */
  private isExcepted(command: string, rule: Rule, wanted: Deed, { project }: Scene): boolean {
    const call = { tool: "Bash", input: { command }, cwd: project.root, home: this.call.home };
    // What git says now is no part of what the command means.
    const disk = this.disk && { ...this.disk, askGit: undefined, gitStatus: () => undefined };
    const analysis = analyzeSync(call, { ...this.policy.analysis, disk });
    const scene = { call, analysis, project };
    const anywhere = (deed: Deed) => permitFor(rule.id, { ...deed, aim: [] }, scene);
    return analysis.effects.some((effect) => {
      const deed = rule.effects.includes(effect.kind) && deedOf(effect, scene);
      return deed && isSamePermit(anywhere(deed), anywhere(wanted));
    });
  }
}
