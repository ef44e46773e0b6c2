import type { Effect } from "./effect.js";
import { isPlainSource } from "./paths/roles.js";

/**
 * What does not count. Real scripts are full of `unknowns`, so in them only definite harm does. One that the
 * project already had may also do routine upkeep: loading the project's settings, and tidying up by wildcard.
 */
export type Leniency = "unknowns" | "project-script";

export function isExcused(effect: Effect, leniency: Leniency, hasUnknownTarget: boolean): boolean {
  return (
    isSpeculative(effect, hasUnknownTarget) ||
    (isRoutineUpkeep(effect) && (leniency === "project-script" || clearsOneKindOfOutput(effect)))
  );
}

function isSpeculative(effect: Effect, hasUnknownTarget: boolean): boolean {
  if (effect.kind === "unknown") return true;
  if (effect.kind === "run") return effect.source !== "remote";
  if (effect.kind === "exec") return false;
  if (!("path" in effect)) return hasUnknownTarget;
  return effect.kind === "read" ? effect.path.zone === "unknown" : effect.path.partlyUnknown === true;
}

function isRoutineUpkeep(effect: Effect): boolean {
  if (!("path" in effect) || effect.path.zone !== "workspace") return false;
  const { role, covers, pattern } = effect.path;
  return effect.kind === "read" || (!covers && role === "ordinary" && pattern);
}

/** As `rm -f *.pdf` does, and `rm -f *.py` does not. */
function clearsOneKindOfOutput({ kind, target }: Effect): boolean {
  const extension = /\*(\.\w+)$/.exec(target)?.[1];
  return kind === "delete" && extension !== undefined && !isPlainSource(`/name${extension}`);
}
