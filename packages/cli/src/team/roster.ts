import type { MemberView, Team } from "@clawsentry/supervisor";
import type { Config } from "../config/read.js";
import { openSupervision } from "../guard/supervision.js";
import { findGateway } from "../operator/connect.js";
import { type GatewayAddress, requestJson } from "../operator/index.js";

/** Each rejects with the reason when it cannot be done. */
interface Roster {
  /** Resolves to the token. */
  invite(person: Pick<MemberView, "name" | "role">, by: string): Promise<string>;
  revoke(name: string): Promise<unknown>;
  members(): Promise<MemberView[]>;
}

const atGateway = (address: GatewayAddress): Roster => ({
  invite: async (person, by) =>
    (await requestJson<{ token: string }>(address, "/team/members", { ...person, by })).token,
  revoke: (name) => requestJson(address, `/team/members/${encodeURIComponent(name)}/revoke`, {}),
  members: async () => (await requestJson<{ members: MemberView[] }>(address, "/team/members")).members,
});

const inDatabase = (team: Team, policy: string | undefined): Roster => ({
  async invite(person, by) {
    const invited = await team.invite(person, by);
    if ("error" in invited) throw new Error(invited.error);
    return invited.token;
  },
  async revoke(name) {
    if (!(await team.revoke(name))) throw new Error(`Nobody named ${name} has a token`);
  },
  members: () => team.members(policy),
});

/** Through the gateway, or in its database when none is running. */
export async function atRoster<Result>(
  config: Config,
  work: (roster: Roster) => Promise<Result>,
): Promise<Result> {
  const address = await findGateway(config);
  if (address) return work(atGateway(address));
  const { supervisor, teamPolicy, close } = await openSupervision(config);
  return work(inDatabase(supervisor.team, teamPolicy?.())).finally(close);
}
