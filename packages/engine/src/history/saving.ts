import { messageOf } from "@clawsentry/common";
import { type Analysis, type Effect, fixedStartOf, resolveGlob, type ToolCall } from "@clawsentry/effects";
import type { Finding } from "../decision.js";
import type { Judgement } from "../judgement.js";
import { isUndoable } from "../match-rules.js";
import { DISK_WORK_MS, workspaceOf } from "./memory.js";
import type { CheckpointRequest, Checkpoints, SaveResult } from "./port.js";
import { isProvablyReadOnly, namesAllItWrites } from "./read-only.js";

type FileEffect = CheckpointRequest["effects"][number];

/** A caller's deadline may have gone on a review, and a save still needs a moment. */
const LEAST_SAVE_MS = 200;
/** We may foresee that `sed -i -n` empties a file, but its author has not. */
const SAYS_EMPTY = /\b(?:truncate|shred|Clear-Content)\b|(?:cp|cat) \/dev\/null|(?:^|[;&\n]) ?(?::|true)? ?>/;
const LOOKS_LIKE_PATH = /^(?:\/|~\/|\.\.\/)[^*?\n]*$/;

function isFileEffect(effect: Effect): effect is FileEffect {
  return effect.place === undefined && ["delete", "discard", "write"].includes(effect.kind);
}

/** Whether it is known to do away with what is there. What a discard has at stake is for the rules to say. */
function destroys(effect: FileEffect): boolean {
  if (effect.kind === "discard" || ["scratch", "device", "unknown"].includes(effect.path.zone)) return false;
  if (effect.kind === "delete") return !effect.moved && !effect.missing;
  return effect.mode === "overwrite" && (effect.exists || effect.path.zone === "workspace");
}

/** Whether the call says in so many words that this is to go, so that its going is no news. */
function isStated(effect: FileEffect, { subject, scripts }: Analysis, wasAsked: boolean): boolean {
  if (effect.kind === "discard") return wasAsked || effect.own;
  if (effect.kind === "write") return effect.erases && (wasAsked || SAYS_EMPTY.test(subject));
  if (effect.moved) return false;
  if (wasAsked || scripts.length === 0 || effect.own) return true;
  return subject.includes(effect.path.path.slice(effect.path.path.lastIndexOf("/") + 1));
}

function mentionedBy(call: ToolCall, { effects, files }: Analysis, workspace: string): string[] {
  const words = effects.flatMap((effect) =>
    effect.kind === "exec" && !effect.place
      ? effect.argv.slice(1).filter((word) => !(effect.partlyUnknown && word.includes("…")))
      : [],
  );
  const paths = [...files.keys(), ...words]
    .filter((word) => LOOKS_LIKE_PATH.test(word))
    .map((word) => resolveGlob(word, { ...call, workspace: undefined }));
  return [...new Set(paths)].filter((path) => !`${path}/`.startsWith(`${workspace}/`));
}

export function needsCheckpoint({ analysis, call, blocked, parts }: Judgement): boolean {
  const mayRun = !blocked || parts.policy.source.shadow === true;
  return analysis.local && mayRun && !isProvablyReadOnly(call, analysis);
}

function requestFor(judgement: Judgement, clock: () => number): CheckpointRequest {
  const { call, analysis, findings, parts, options, grant } = judgement;
  const workspace = workspaceOf(call) ?? "";
  const effects = analysis.effects.filter(isFileEffect);
  const objections = findings.filter((finding) => finding.verdict !== "allow" && !isUndoable(finding));
  const asked = new Set(objections.map(({ effect }) => effect));
  const now = Date.now();
  const left = Math.min(parts.now + DISK_WORK_MS - clock(), (options.deadline ?? Infinity) - now);
  const soonest = now + LEAST_SAVE_MS;
  return {
    ...judgement.recalled,
    call,
    workspace,
    subject: analysis.subject,
    effects,
    stated: effects.filter((effect) => isStated(effect, analysis, asked.has(effect))),
    mentioned: mentionedBy(call, analysis, workspace),
    handed: analysis.handed,
    isProject: analysis.workspace !== undefined,
    stopped: objections.length > 0 && !grant && !parts.policy.source.shadow,
    deadline: Math.max(soonest, now + left),
    wholeBy: namesAllItWrites(call, analysis) ? undefined : Math.max(soonest, options.deadline ?? Infinity),
  };
}

function unsavedLoss(effect: FileEffect, why: string): Finding {
  return {
    rule: "unsaved-loss",
    source: "system",
    verdict: "defer",
    risk: "high",
    reason: `${effect.target} could not be brought back. No checkpoint could be saved: ${why}`,
    safer: "Rename it instead, or ask the user. `clawsentry status` says what undo does not cover.",
    effect,
  };
}

const SAVE_UNFINISHED: Finding = {
  rule: "save-unfinished",
  source: "system",
  verdict: "defer",
  risk: "medium",
  reason: "The workspace is still being saved, so what this call changes could not all be brought back",
  safer:
    "Try the same call again in a few seconds. If this lasts, mark big folders that hold no work with a CACHEDIR.TAG file.",
};

/** The analysis took it for the session's own before the disk showed that somebody else has been at it. */
function holdsAny(effect: FileEffect, foreign: readonly string[]): boolean {
  const named = effect.kind === "discard" ? effect.paths : [effect.path];
  const starts = named.map((info) => (info.pattern ? fixedStartOf(info) : `${info.path}/`));
  return foreign.some((path) => starts.some((start) => `${path}/`.startsWith(start)));
}

/** Saves the disk. Losing the session's own work then needs no question, and losing what is not saved does. */
export async function saveCheckpoint(
  judgement: Judgement,
  checkpoints: Checkpoints,
  clock: () => number,
): Promise<SaveResult> {
  const request = requestFor(judgement, clock);
  const result = await checkpoints
    .save(request)
    .catch((error: unknown): SaveResult => ({ saved: false, reason: messageOf(error) }));
  const whyUnsaved = (effect: Effect) =>
    result.saved ? undefined : result.unsaved ? result.unsaved.get(effect) : result.reason;

  const findings = judgement.findings.flatMap((finding) => {
    const { effect } = finding;
    if (!effect || !isFileEffect(effect) || finding.verdict === "allow") return finding;
    const why = whyUnsaved(effect);
    if (why) return { ...finding, reason: `${finding.reason}. No checkpoint could be saved: ${why}` };
    return isUndoable(finding) && !holdsAny(effect, result.foreign ?? []) ? [] : finding;
  });
  const objected = new Set(findings.flatMap(({ effect, verdict }) => (verdict === "allow" ? [] : effect)));
  const unsaved = request.effects.find(
    (effect) => destroys(effect) && !objected.has(effect) && whyUnsaved(effect),
  );
  if (unsaved) findings.push(unsavedLoss(unsaved, whyUnsaved(unsaved) ?? ""));
  if (result.unfinished) findings.push(SAVE_UNFINISHED);
  judgement.findings = findings;
  // Its id says "saved first", which must be true of all that is at stake.
  if (result.saved || !findings.some(({ effect }) => effect && whyUnsaved(effect)))
    judgement.checkpoint = result.id;
  return result;
}

/** For an agent whose disk cannot be seen: a delete that passes only because it would be saved does not. */
export function deferUnsaved(judgement: Judgement): void {
  if (judgement.stops) return;
  const lost = judgement.pardons
    .unfreed(judgement.analysis.effects)
    .filter(isFileEffect)
    .find(
      (effect) =>
        effect.kind === "delete" && destroys(effect) && !effect.own && effect.path.role !== "regenerable",
    );
  if (lost) judgement.findings.push(unsavedLoss(lost, "the gateway is on another machine"));
}
