import { readFileSync } from "node:fs";
import { isLoopback } from "@clawsentry/common";
import { reportReplySchema } from "@clawsentry/supervisor/wire";
import * as v from "valibot";
import type { StatePaths } from "../paths.js";
import { UsageError } from "../usage-error.js";
import { forgetTeam, type Joined, keepTeamPolicy, readJoined, saveJoined, sendReport } from "./membership.js";

interface Invitation {
  url: string;
  token: string;
  caFile?: string;
  machine: string;
}

function gatewayUrl(given: string): string {
  const url = URL.canParse(given.trim()) ? new URL(given.trim()) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new UsageError(`"${given}" is no http or https URL`);
  if (url.protocol === "http:" && !isLoopback(url.hostname))
    throw new UsageError(
      `A gateway on another machine needs TLS, so that nobody can change its policy on the way. Use https://${url.host}`,
    );
  // The dashboard's address is the one that people have at hand.
  return url.origin + url.pathname.replace(/(\/ui(\/.*)?|\/+)$/, "");
}

function certificatesIn(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    throw new UsageError(`Cannot read the certificate ${file} (${(error as NodeJS.ErrnoException).code})`);
  }
}

/** Changes nothing unless the gateway takes the token, and its policy passes `check`. */
export async function joinTeam(
  paths: StatePaths,
  invitation: Invitation,
  check: (policy: string) => void,
): Promise<Joined> {
  const { machine, caFile } = invitation;
  const address = {
    url: gatewayUrl(invitation.url),
    token: invitation.token.trim(),
    ca: caFile && certificatesIn(caFile),
  };
  const reply = await sendReport(address, { machine, version: "", policy: null }).catch((error: Error) => {
    if (/self.signed|unable to (verify|get)/.test(error.message))
      error.message += ". To trust a private certificate, add --ca FILE.";
    throw error;
  });
  const { member, policy } = v.parse(reportReplySchema, reply);
  if (policy !== undefined) check(policy);
  const before = readJoined(paths);
  // With a new token for the same team, the records that wait are still sent.
  const continues = before?.url === address.url && before.member === member;
  if (!continues) forgetTeam(paths);
  const joined: Joined = {
    version: 1,
    ...address,
    member,
    machine,
    joinedAt: continues ? before.joinedAt : Date.now(),
  };
  saveJoined(paths, joined);
  if (policy !== undefined) keepTeamPolicy(paths, policy);
  return joined;
}
