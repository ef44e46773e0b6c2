import { newToken, sha256 } from "@clawsentry/common/crypto";
import type { Context } from "../context.js";
import { iso } from "../record/views.js";
import type { MemberView } from "../wire/index.js";
import { machinesOf } from "./machines.js";

const SESSION = "clawsentry:team";
const TOKEN = "token:";
const MAX_PEOPLE = 5000;

/** A person may have one token of each role. */
export type Person = Pick<MemberView, "name" | "role">;

interface Invited extends Person {
  at: number;
  by: string;
  revokedAt?: number;
}

/** Who belongs to the team. Tokens are kept only as digests, which are enough since they are random. */
export class Roster {
  constructor(private readonly context: Context) {}

  async invite(person: Person, by: string): Promise<{ token: string } | { error: string }> {
    const { store, now } = this.context;
    const token = newToken();
    return store.transact(SESSION, ({ state }) => {
      const people = (state.get("people") ?? {}) as Record<string, string>;
      const key = `${person.role} ${person.name}`;
      const before = people[key];
      if (before && !(state.get(TOKEN + before) as Invited).revokedAt)
        return {
          error: `${person.name} already has ${person.role === "member" ? "a member's" : "an operator's"} token. Revoke it first.`,
        };
      if (!before && Object.keys(people).length >= MAX_PEOPLE)
        return { error: `A team has at most ${MAX_PEOPLE} tokens` };
      if (before) state.delete(TOKEN + before);
      state.set(TOKEN + sha256(token), { ...person, at: now(), by } satisfies Invited);
      state.set("people", { ...people, [key]: sha256(token) });
      return { token };
    });
  }

  /** Ends both of a person's tokens. False when there was none. */
  revoke(name: string): Promise<boolean> {
    const { store, now } = this.context;
    return store.transact(SESSION, ({ state }) => {
      const people = (state.get("people") ?? {}) as Record<string, string>;
      let revoked = false;
      for (const role of ["member", "operator"]) {
        const key = TOKEN + people[`${role} ${name}`];
        const invited = state.get(key) as Invited | undefined;
        if (!invited || invited.revokedAt) continue;
        state.set(key, { ...invited, revokedAt: now() });
        revoked = true;
      }
      return revoked;
    });
  }

  /** Read from the database each time, so that a revocation counts at once on every gateway. */
  async identify(token: string): Promise<Person | undefined> {
    const [invited] = await this.read(TOKEN + sha256(token));
    return invited && !invited.revokedAt ? { name: invited.name, role: invited.role } : undefined;
  }

  /** `policy` is the text that the gateway hands out. */
  async members(policy: string | undefined): Promise<MemberView[]> {
    const people = (await this.read(TOKEN)).sort((a, b) => a.name.localeCompare(b.name));
    const names = people.filter(({ role }) => role === "member").map(({ name }) => name);
    const machines = await machinesOf(this.context, names, policy === undefined ? undefined : sha256(policy));
    return people.map(({ name, role, at, by, revokedAt }) => ({
      name,
      role,
      invited_at: iso(at),
      invited_by: by,
      revoked_at: revokedAt ? iso(revokedAt) : null,
      machines: (role === "member" && machines.get(name)) || [],
    }));
  }

  private async read(prefix: string): Promise<Invited[]> {
    const entries = (await this.context.store.stateOf([SESSION], prefix)).get(SESSION);
    return [...(entries?.values() ?? [])] as Invited[];
  }
}
