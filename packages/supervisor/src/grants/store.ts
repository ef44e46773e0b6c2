// Grants are entries of a reserved session, so they need no table, and every gateway on a database has them.
import type { HeldPermit, Offer, Permit, PermitLookup, SessionState } from "@clawsentry/engine";
import type { Store } from "@clawsentry/store";
import { iso } from "../record/views.js";
import type { GrantView } from "../wire/index.js";

const GRANTS = "clawsentry:grants";
/** Apart from the grants, so that counting a use never rewrites or waits for one. */
const USES = "clawsentry:grant-uses";
const GRANT_PREFIX = "grant:";
const permitKey = (hash: string) => `permit:${hash}`;
const MAX_COMMAND_LENGTH = 2000;

interface StoredGrant extends Offer {
  id: string;
  command: string;
  by: string;
  at: number;
  expiresAt?: number;
}

type IndexEntry = Permit & Pick<StoredGrant, "id" | "by" | "expiresAt">;

interface Uses {
  count: number;
  at: number;
}

const isLive = ({ expiresAt }: { expiresAt?: number }, now: number) =>
  expiresAt === undefined || now < expiresAt;

function viewOf({ id, project, frees, command, by, at, expiresAt }: StoredGrant, uses?: Uses): GrantView {
  return {
    id,
    project,
    frees,
    command,
    by,
    created_at: iso(at),
    expires_at: expiresAt === undefined ? null : iso(expiresAt),
    uses: uses?.count ?? 0,
    last_used_at: uses ? iso(uses.at) : null,
  };
}

/** Two grants for the same things are one, so that revoking it leaves no twin. */
function idOf({ permits }: Offer): string {
  const hashes = permits.map(({ hash }) => hash).sort();
  return `cs-grant-${process.getBuiltinModule("node:crypto").hash("sha256", hashes.join()).slice(0, 12)}`;
}

function remove(state: SessionState, id: string): StoredGrant | undefined {
  const grant = state.get(GRANT_PREFIX + id) as StoredGrant | undefined;
  for (const { hash } of grant?.permits ?? []) {
    const others = (state.get(permitKey(hash)) as IndexEntry[] | undefined)?.filter(
      (entry) => entry.id !== id,
    );
    if (others?.length) state.set(permitKey(hash), others);
    else state.delete(permitKey(hash));
  }
  if (grant) state.delete(GRANT_PREFIX + id);
  return grant;
}

/** One indexed query, however many grants there are, and never from a cache that could hide a revocation. */
export function permitsIn(store: Pick<Store, "entries">, now: () => number = Date.now): PermitLookup {
  return async (hashes) => {
    const entries = (await store.entries(GRANTS, hashes.map(permitKey))).flat() as IndexEntry[];
    return entries
      .filter((entry) => isLive(entry, now()))
      .map(({ hash, flags, id, by }): HeldPermit => ({ hash, flags, grant: { scope: "always", by, id } }));
  };
}

export class GrantStore {
  readonly lookup: PermitLookup;

  constructor(
    private readonly store: Store,
    private readonly now: () => number,
  ) {
    this.lookup = permitsIn(store, now);
  }

  /** Its texts must be redacted already. */
  async add(offer: Offer, command: string, by: string, lastsMs?: number): Promise<GrantView> {
    const at = this.now();
    const id = idOf(offer);
    const expiresAt = lastsMs === undefined ? undefined : at + lastsMs;
    const grant: StoredGrant = {
      ...offer,
      id,
      command: command.slice(0, MAX_COMMAND_LENGTH),
      by,
      at,
      expiresAt,
    };
    await this.store.transact(GRANTS, ({ state }) => {
      remove(state, id);
      state.set(GRANT_PREFIX + id, grant);
      for (const permit of offer.permits) {
        const others = (state.get(permitKey(permit.hash)) as IndexEntry[] | undefined) ?? [];
        state.set(permitKey(permit.hash), [...others, { ...permit, id, by, expiresAt }]);
      }
    });
    return viewOf(grant, (await this.store.entries(USES, [id]))[0] as Uses | undefined);
  }

  /** Newest first. Those that have expired are cleared away. */
  async list(): Promise<GrantView[]> {
    const { store, now } = this;
    const grants = [
      ...((await store.stateOf([GRANTS], GRANT_PREFIX)).get(GRANTS)?.values() ?? []),
    ] as StoredGrant[];
    const uses = (await store.stateOf([USES])).get(USES);
    const at = now();
    const expired = grants.filter((grant) => !isLive(grant, at));
    await Promise.all(expired.map(({ id }) => this.revoke(id, (current) => !isLive(current, at))));
    return grants
      .filter((grant) => isLive(grant, at))
      .sort((a, b) => b.at - a.at)
      .map((grant) => viewOf(grant, uses?.get(grant.id) as Uses | undefined));
  }

  /** Undefined for an unknown id. */
  async revoke(
    id: string,
    only: (current: StoredGrant) => boolean = () => true,
  ): Promise<GrantView | undefined> {
    const grant = await this.store.transact(GRANTS, ({ state }) => {
      const current = state.get(GRANT_PREFIX + id) as StoredGrant | undefined;
      return current && only(current) ? remove(state, id) : undefined;
    });
    if (!grant) return undefined;
    return this.store.transact(USES, ({ state }) => {
      const view = viewOf(grant, state.get(id) as Uses | undefined);
      state.delete(id);
      return view;
    });
  }

  countUse(ids: readonly string[]): Promise<void> {
    return this.store.transact(USES, ({ state }) => {
      for (const id of ids)
        state.set(id, { count: ((state.get(id) as Uses | undefined)?.count ?? 0) + 1, at: this.now() });
    });
  }
}
