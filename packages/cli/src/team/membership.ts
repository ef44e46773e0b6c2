import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname } from "node:path";
import { writePrivate } from "@clawsentry/common/files";
import { nodeDisk } from "@clawsentry/engine/node";
import type { Membership } from "@clawsentry/supervisor";
import { GatewayError, requestJson } from "../operator/request.js";
import type { StatePaths } from "../paths.js";
import { prepareStateDir, readIfThere, writePrivately } from "../state.js";

const REPORT_WITHIN_MS = 20_000;

/** What `team join` keeps. */
export interface Joined {
  version: 1;
  url: string;
  token: string;
  /** More certificates to trust, as PEM text. */
  ca?: string;
  member: string;
  machine: string;
  joinedAt: number;
}

export function readJoined(paths: StatePaths): Joined | undefined {
  const text = readIfThere(paths.membership);
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    throw new Error(`${paths.membership} is damaged. Delete it, and join the team again`);
  }
}

export function saveJoined(paths: StatePaths, joined: Joined): void {
  prepareStateDir(paths);
  try {
    mkdirSync(dirname(paths.teamLink), { recursive: true });
    rmSync(paths.teamLink, { force: true });
    symlinkSync(paths.stateDir, paths.teamLink, "junction");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot write ${paths.teamLink} (${code}). Joining needs a HOME that you can write to`);
  }
  writePrivately(paths.membership, JSON.stringify(joined));
}

export function forgetTeam(paths: StatePaths): void {
  if (
    existsSync(paths.membership) &&
    existsSync(paths.teamLink) &&
    realpathSync(paths.teamLink) === realpathSync(paths.stateDir)
  )
    rmSync(paths.teamLink);
  for (const file of [paths.membership, paths.teamPolicy]) rmSync(file, { force: true });
}

export function sendReport(
  { url, token, ca }: Pick<Joined, "url" | "token" | "ca">,
  report: object,
): Promise<unknown> {
  const exchange = { signal: AbortSignal.timeout(REPORT_WITHIN_MS), keepsAlive: true };
  return requestJson({ url, token, ca }, "/team/report", report, exchange).catch((error: GatewayError) => {
    if (error.status !== 401) throw error;
    throw new GatewayError(
      `The team's gateway at ${url} refused this token: it is not a member's, or was revoked`,
      401,
    );
  });
}

/** Byte for byte, since the gateway knows a copy by its digest. */
export function keepTeamPolicy({ teamPolicy }: StatePaths, text: string): void {
  writePrivate(teamPolicy, text);
}

/** `check` throws for a policy that this version cannot use. */
export function membershipOf(paths: StatePaths, check: (policy: string) => void): Membership | undefined {
  const joined = readJoined(paths);
  return (
    joined && {
      joinedAt: joined.joinedAt,
      machine: joined.machine,
      send: (report) => sendReport(joined, report),
      policy: () => (existsSync(paths.teamPolicy) ? readFileSync(paths.teamPolicy, "utf8") : undefined),
      keepPolicy(text) {
        check(text);
        keepTeamPolicy(paths, text);
      },
    }
  );
}

/** A name that is the same on everyone's machine: `owner/name` from the repository's remote, or else its folder's. */
export function projectOf(workspace: string): string {
  const { remotes = {}, commonDir } = nodeDisk().repository?.(workspace) ?? {};
  const { url = "" } = remotes.origin ?? Object.values(remotes)[0] ?? {};
  // A remote on the disk has no owner.
  const named = /^[./]|^file:/.test(url) ? undefined : /[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/*$/.exec(url)?.[1];
  return named ?? basename(commonDir?.endsWith("/.git") ? dirname(commonDir) : workspace);
}
