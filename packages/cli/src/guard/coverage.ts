import { accessSync, constants, existsSync } from "node:fs";
import type { Finding } from "@clawsentry/hooks/setup";
import type { Config } from "../config/read.js";
import { describeCoverage } from "../undo.js";
import { openHistory } from "./history.js";

const MAX_OTHER_WORKSPACES = 5;

/** What undo covers of the workspace that holds `folder`, and of others where it does not cover all. */
export async function undoCoverage(config: Config, folder: string) {
  const history = await openHistory(config);
  const [here] = history.coverage(folder);
  const others = history
    .coverage()
    .filter(
      ({ workspace, gapCount, unfinished }) => workspace !== here?.workspace && (gapCount > 0 || unfinished),
    );
  return [...(here ? [here] : []), ...others.slice(0, MAX_OTHER_WORKSPACES)];
}

export async function checkUndo(config: Config, folder: string): Promise<Finding[]> {
  const subject = "undo";
  const { checkpoints } = config.paths;
  try {
    if (existsSync(checkpoints)) accessSync(`${checkpoints}/.`, constants.R_OK | constants.W_OK);
    return (await undoCoverage(config, folder))
      .map(describeCoverage)
      .flatMap(({ covered, uncovered }): Finding[] => [
        { subject, status: "ok", message: `Covers ${covered}.` },
        ...uncovered.map((line): Finding => ({ subject, status: "warn", message: `Not covered: ${line}.` })),
      ]);
  } catch (error) {
    const message = `Nothing can be saved, so deletes and overwrites ask first: ${(error as Error).message}`;
    return [{ subject, status: "warn", message, fix: `Make ${checkpoints} a folder that you can write to.` }];
  }
}
