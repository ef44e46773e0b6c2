import { createHash } from "node:crypto";
import { canonicalJson } from "@clawsentry/auth-context";

export const ROLES = ["observer", "player", "dm"] as const;
export type Role = (typeof ROLES)[number];
export const DOMAIN = "tabletop";

/** A refusal that the model can read and act on. */
export class Refusal extends Error {
  constructor(
    readonly code: "unauthorized" | "forbidden" | "stale_revision" | "idempotency_conflict" | "not_found",
    message: string,
  ) {
    super(message);
  }
}

export const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

export interface Write {
  tool: string;
  principal: string;
  key: string;
  expectedRevision: number;
  /** What was asked for. One key must always come with the same. */
  request: unknown;
}

export interface Character {
  id: string;
  name: string;
  character_type: "pc" | "npc" | "monster";
  summary: string;
  owner: string;
}

/** What only the DM, and the actor or faction that it is about, may know. */
export interface Fact {
  id: string;
  subject_ref: string;
  content: string;
}

export class Campaign {
  readonly log: string[] = [];
  readonly roles = new Map<string, Role | "none">();
  readonly characters = new Map<string, Character>();
  readonly facts: Fact[] = [];
  readonly #writes = new Map<string, { request: string; outcome: unknown }>();

  constructor(
    readonly id: string,
    owner: string,
    public revision: number,
  ) {
    this.roles.set(owner, "dm");
  }

  roleOf(principal: string): Role {
    const role = this.roles.get(principal) ?? "player";
    if (role === "none") throw new Refusal("forbidden", "the caller has no access to this campaign");
    return role;
  }

  demand(principal: string, needed: Role): void {
    const role = this.roleOf(principal);
    if (ROLES.indexOf(role) < ROLES.indexOf(needed)) {
      throw new Refusal("forbidden", `this needs the role ${needed}, and the caller's is ${role}`);
    }
  }

  /** Applies `change` once. A repeat of the key gets the first outcome, even though the revision has moved on. */
  write<Outcome>({ tool, principal, key, expectedRevision, request }: Write, change: () => Outcome): Outcome {
    const slot = canonicalJson([tool, principal, key]);
    const earlier = this.#writes.get(slot);
    if (earlier?.request === canonicalJson(request)) return earlier.outcome as Outcome;
    if (earlier) throw new Refusal("idempotency_conflict", "this key was already used for another request");
    if (expectedRevision !== this.revision) {
      throw new Refusal(
        "stale_revision",
        `the campaign is at revision ${this.revision}, not ${expectedRevision}`,
      );
    }
    this.revision++;
    const outcome = change();
    this.#writes.set(slot, { request: canonicalJson(request), outcome });
    return outcome;
  }

  /** Tells the host whose view this is. When it changes, the host drops what its model knew before. */
  bindingFor(principal: string) {
    const role = this.roleOf(principal);
    // A new character widens what its owner may act for, so it changes the binding.
    const owned = [...this.characters.values()]
      .filter(({ owner }) => owner === principal)
      .map(({ id }) => id);
    const identity = {
      domain: DOMAIN,
      campaign_id: this.id,
      principal_fingerprint: sha256(principal),
      authorization_fingerprint: sha256(canonicalJson([this.id, principal, role, owned])),
      role,
      audience: role === "dm" ? "dm" : "party",
      branch_id: "main",
    };
    return {
      ...identity,
      memory_policy: "domain_authoritative",
      context_epoch: sha256(canonicalJson(identity)),
    };
  }
}
