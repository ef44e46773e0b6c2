import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import type { SupervisorOptions } from "@clawsentry/supervisor";
import { builtFile } from "../built-file.js";
import type { Config } from "../config/read.js";
import { residentEnvironment } from "../resident/variables.js";
import { membershipOf, projectOf } from "./index.js";
import { isMember, teamPathsOf } from "./managed.js";
import { checkTeamPolicy } from "./policy.js";

const HOOKS_EVERY_MS = 15 * 60_000;
const FIRST_LOOK_MS = 20_000;

/** `stays` is for a process that serves others. One that `mayGather` a team's records must not send them back. */
export function linkOf(config: Config, stays: boolean, mayGather: boolean): SupervisorOptions["link"] {
  const { paths } = config;
  return {
    membership: () => membershipOf(mayGather ? paths : teamPathsOf(paths), checkTeamPolicy),
    version: JSON.parse(readFileSync(builtFile("../package.json"), "utf8")).version,
    projectOf,
    stays,
  };
}

/** Tells the team's gateway now and then whose hooks are on. Another process looks, so that the judge stays small. */
export function keepReportingHooks(config: Config): () => void {
  function look(): void {
    timer = setTimeout(look, HOOKS_EVERY_MS).unref();
    const options = { env: residentEnvironment(config), cwd: "/", timeout: 60_000 };
    if (isMember(config))
      execFile(process.execPath, [builtFile("clawsentry.js"), "team", "status"], options, () => {});
  }
  let timer = setTimeout(look, FIRST_LOOK_MS).unref();
  return () => clearTimeout(timer);
}
