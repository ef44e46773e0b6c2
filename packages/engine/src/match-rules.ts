import {
  describeStake,
  describeTarget,
  type Effect,
  isAtStake,
  matchesGlob,
  matchesPattern,
  onlyReads,
  resolveGlob,
  type ToolCall,
} from "@clawsentry/effects";
import type { CompiledPolicy } from "./compile-policy.js";
import type { Finding } from "./decision.js";
import type { Pardons } from "./grants/pardons.js";
import { altersShell } from "./history/read-only.js";
import type { Exception } from "./policy.js";
import type { Rule, Situation } from "./rule.js";

/** Enough to explain a verdict. Past it, a rule's further matches are dropped, never another rule's. */
const MAX_FINDINGS_PER_RULE = 16;

const UNASKED_CAUSES = { unasked: "the user did not ask for it", forbidden: "the user said not to" };

function isOnHost(pattern: string, effect: Effect): boolean {
  const host = "host" in effect ? effect.host : effect.place;
  return (!!host && matchesPattern(pattern, host)) || effect.landing?.hosts?.includes(pattern) === true;
}

function covers({ path, host, target, command }: Exception, effect: Effect, call: ToolCall): boolean {
  if (command !== undefined) return false;
  if (target !== undefined && effect.landing?.on !== target) return false;
  // A path alone is one on this machine.
  if (
    host === undefined
      ? target === undefined && effect.place !== undefined
      : !isOnHost(host.toLowerCase(), effect)
  )
    return false;
  if (path === undefined) return true;
  const paths = "path" in effect ? [effect.path] : effect.kind === "discard" ? effect.paths : [];
  const glob = `${resolveGlob(path, call)}/**`;
  return paths.length > 0 && paths.every((info) => !info.partlyUnknown && matchesGlob(glob, info.path));
}

function atStake(effect: Effect): string {
  if (!("stake" in effect) || !effect.stake || !isAtStake(effect)) return "";
  const isStash = effect.kind === "discard" && effect.what === "stash";
  return `. At stake: ${describeStake(effect.stake, isStash ? "stashed change" : undefined)}`;
}

function findingOf(rule: Rule, effect: Effect, policy: CompiledPolicy, cause: string): Finding {
  const { reason = rule.reason, safer = rule.safer } = rule.explain?.(effect) ?? {};
  const onlyObserved = policy.preset === "low" && rule.verdict === "defer" && rule.risk === "medium";
  return {
    rule: rule.id,
    source: "rule",
    verdict: onlyObserved ? "allow" : rule.verdict,
    risk: rule.risk,
    reason:
      reason.replace(/\{(target|cause)\}/g, (_, part) =>
        part === "target" ? describeTarget(effect) : cause,
      ) + atStake(effect),
    safer,
    effect,
  };
}

export function matchRules(
  effects: readonly Effect[],
  call: ToolCall,
  policy: CompiledPolicy,
  situation: Situation,
  pardons?: Pardons,
  subject = "",
): Finding[] {
  const findings: Finding[] = [];
  for (const effect of effects) {
    for (const rule of policy.rules.get(effect.kind) ?? []) {
      const match = rule.when ? rule.when(effect, situation) : true;
      if (!match) continue;
      const standing = rule.unasked && situation.authority.weigh(rule.unasked, effect);
      if (standing === "lifted" && !(situation.supposeUnasked && rule.unasked?.stops !== "if-forbidden"))
        continue;
      const cause = standing
        ? UNASKED_CAUSES[standing === "forbidden" ? standing : "unasked"]
        : String(match);
      if (
        policy.source.exceptions?.some(
          (exception) => exception.rule === rule.id && covers(exception, effect, call),
        )
      )
        continue;
      // What the user has just ruled out stays stopped, whatever they granted before.
      if (standing !== "forbidden" && pardons?.lifts(rule, effect)) continue;
      // An undoable finding may be lifted later, so it must not crowd out one that cannot be.
      const alike = findings.filter(
        (found) => found.rule === rule.id && isOwnWork(found.effect) === isOwnWork(effect),
      );
      const repeated = alike.some(
        (found) => found.effect?.target === effect.target && found.effect.place === effect.place,
      );
      if (!repeated && alike.length < MAX_FINDINGS_PER_RULE)
        findings.push(findingOf(rule, effect, policy, cause));
    }
  }
  const { broken } = policy.source;
  if (broken && (!onlyReads(call.tool, effects) || altersShell(call.tool, { subject, effects }))) {
    const reason = `The policy could not be loaded, so only reading passes unasked: ${broken}`;
    const safer = "Ask the user to run clawsentry policy check and mend the file.";
    findings.push({
      rule: "broken-policy",
      source: "system",
      verdict: "defer",
      risk: "medium",
      reason,
      safer,
      effect: effects.find((effect) => !onlyReads(call.tool, [effect])),
    });
  }
  return findings;
}

const UNDOABLE_RULES = new Set(["delete-source", "delete-data", "delete-outside", "discard-edits"]);

function isOwnWork(effect: Effect | undefined): boolean {
  if (effect?.kind === "delete") return effect.own && !effect.path.covers;
  return effect?.kind === "discard" && effect.own && effect.paths.length > 0;
}

/** It objects only to the loss of the session's own work, which a checkpoint can save. */
export function isUndoable({ rule, source, effect }: Finding): boolean {
  return source === "rule" && UNDOABLE_RULES.has(rule) && effect?.place === undefined && isOwnWork(effect);
}
