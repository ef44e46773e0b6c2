import { KnownFiles, subjectOf } from "@clawsentry/effects";
import { redact } from "@clawsentry/effects/secrets";
import type { Observation, ObserveOptions, ScanResult, Update } from "../engine-types.js";
import type { EngineParts } from "../judgement.js";
import { observe } from "../observing.js";
import { fileMemory } from "../session/files.js";
import type { SessionState, StatePort } from "../state.js";
import type { Loss } from "./loss.js";
import { DISK_WORK_MS, rememberPrompt, rememberSeen, workspaceOf } from "./memory.js";
import type { Checkpoints, Comparison } from "./port.js";

const REPORTED_PATHS = 20;
const TOLD_PATHS = 5;
const TOLD_PATH_LENGTH = 120;

type Findings = Pick<ScanResult, "loss" | "note" | "pruned">;

function lossOf(lost: Comparison["lost"], checkpoint: string, workspace: string): Loss {
  const paths = lost
    .slice(0, REPORTED_PATHS)
    .map(({ path }) => redact(path.startsWith(`${workspace}/`) ? path.slice(workspace.length + 1) : path));
  // Quoted, so that a file's name cannot pass for our own words to the agent.
  const names = paths.slice(0, TOLD_PATHS).map((path) => JSON.stringify(path.slice(0, TOLD_PATH_LENGTH)));
  const files = lost.length;
  const unsaved = lost.filter(({ saved }) => !saved).length;
  const message = [
    `This call deleted, emptied or reverted ${files === 1 ? "1 file" : `${files} files`} that the session did not make`,
    ` and git does not have: ${names.join(", ")}${files > TOLD_PATHS ? ` and ${files - TOLD_PATHS} more` : ""}.`,
    unsaved > 0 ? ` ${unsaved} could not be saved first.` : "",
    unsaved < files
      ? ` To restore ${unsaved > 0 ? "the rest" : files === 1 ? "it" : "them"}: clawsentry undo ${checkpoint}`
      : "",
  ].join("");
  return { checkpoint, files, unsaved, paths, message };
}

function findingsIn(comparison: Comparison, workspace: string, state?: SessionState): Findings {
  const { checkpoint, pruned } = comparison;
  const findings: Findings = pruned?.length ? { pruned } : {};
  const known = new KnownFiles(state && fileMemory(state));
  const lost = comparison.lost.filter(({ path }) => !known.isOwn(path));
  if (state) rememberSeen(state, comparison);
  if (!checkpoint || lost.length === 0) return findings;
  const loss = lossOf(lost, checkpoint, workspace);
  const advice =
    "Tell the user now, who can run that in their own terminal. Do not write these files anew from memory.";
  const note = `ClawSentry: ${loss.message}\n${loss.unsaved < loss.files ? advice : "Tell the user now."}`;
  return { ...findings, loss, note };
}

/** The step that the history adds to an observation, if it has one. */
async function stepFor(observation: Observation, { remote }: ObserveOptions, checkpoints: Checkpoints) {
  if (remote) return undefined;
  if (observation.kind === "prompt" && observation.author !== "agent")
    return (state?: SessionState): Findings => {
      if (state) rememberPrompt(state, observation.text);
      return {};
    };
  const workspace = observation.kind === "output" ? workspaceOf(observation.call) : undefined;
  if (observation.kind !== "output" || workspace === undefined) return undefined;
  const { call } = observation;
  const request = { call, workspace, subject: subjectOf(call.input), deadline: Date.now() + DISK_WORK_MS };
  // The call has run, and its checkpoint restores without this. Its output must still be scanned.
  const comparison = await checkpoints.compare?.(request).catch(() => undefined);
  return comparison && ((state?: SessionState) => findingsIn(comparison, workspace, state));
}

/** As `observe`, after comparing the disk with what was saved before the call. */
export async function compareAndObserve(
  observation: Observation,
  options: ObserveOptions,
  parts: EngineParts,
  port: StatePort,
  checkpoints: Checkpoints,
): Promise<ScanResult> {
  const step = await stepFor(observation, options, checkpoints);
  const { sessionId } = observation.kind === "output" ? observation.call : observation;
  if (!step || sessionId === undefined)
    return { ...(await observe(observation, options, parts, port)), ...step?.() };

  // One update holds both, so that what is found is stored with the record.
  const update: Update<ScanResult> = options.update ?? ((work) => port.update(sessionId, work));
  let joined = false;
  const joining: Update<ScanResult> = (work, resultOf) => {
    joined = true;
    return update((state) => ({ ...work(state), ...step(state) }), resultOf);
  };
  const scan = await observe(observation, { ...options, update: joining }, parts, port);
  return joined
    ? scan
    : update(
        (state) => ({ ...scan, ...step(state) }),
        (result) => result,
      );
}
