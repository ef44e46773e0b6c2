import { sha256 } from "@clawsentry/common/crypto";
import type { Operators } from "../approvals/operators.js";
import type { Context } from "../context.js";
import type { MemberReport, MemberView, ReportReply } from "../wire/index.js";
import { gather } from "./gathering.js";
import { type Person, Roster } from "./roster.js";

/** The gateway's side of a team. `policy` is the text of the file that it hands out. */
export interface Team {
  invite(person: Person, by: string): Promise<{ token: string } | { error: string }>;
  /** False when nobody of that name has a token. */
  revoke(name: string): Promise<boolean>;
  /** Whose token this is, unless it has been revoked. */
  identify(token: string): Promise<Person | undefined>;
  members(policy?: string): Promise<MemberView[]>;
  receive(member: string, report: MemberReport, policy?: string): Promise<ReportReply>;
}

export function createTeam(context: Context, operators: Operators): Team {
  const roster = new Roster(context);
  return {
    invite: (person, by) => roster.invite(person, by),
    revoke: (name) => roster.revoke(name),
    identify: (token) => roster.identify(token),
    members: (policy) => roster.members(policy),
    async receive(member, report, policy) {
      const [taken, watched] = await Promise.all([gather(context, member, report), operators.present()]);
      const isNews = policy !== undefined && sha256(policy) !== report.policy;
      return { member, ...taken, watched, policy: isNews ? policy : undefined };
    },
  };
}
