import { compareCodePoints } from "@clawsentry/auth-context";
import { sha256 } from "@clawsentry/common/crypto";
import { type ContextBinding, parseContextBinding } from "@clawsentry/mcp";
import { isLosslessNumber } from "lossless-json";
import * as v from "valibot";
import { parseOrExplain } from "./issues.js";
import type { Kind } from "./proposals.js";

const MAX_BUNDLE_CHARS = 100_000;

const refs = v.array(v.string());
const object = v.looseObject({});
const never = v.literal(false);
const limits = {
  may_roll_dice: never,
  may_call_tools: never,
  may_write_state: never,
  output_contract: v.string(),
  allowed_basis_refs: refs,
};
const common = {
  bundle_id: v.pipe(v.string(), v.nonEmpty()),
  authority: v.looseObject({ host_context_binding: object }),
  bundle_receipt: v.looseObject({
    signature: v.pipe(v.string(), v.nonEmpty()),
    bundle_id: v.string(),
    bundle_digest: v.string(),
    principal_fingerprint: v.string(),
    allowed_basis_refs: v.optional(refs),
    allowed_target_refs: v.optional(refs),
    allowed_target_actor_ids: v.optional(refs),
  }),
};
const Evaluation = v.object({
  ...common,
  schema_version: v.literal(1),
  purpose: v.string(),
  subject: object,
  context: object,
  constraints: v.object({ ...limits, allowed_target_refs: refs, allowed_claim_basis_refs: v.optional(refs) }),
});
const Portrayal = v.object({
  ...common,
  schema_version: v.picklist([2, 3]),
  actor: v.looseObject({ id: v.string() }),
  conversation: object,
  delegation: object,
  constraints: v.object({ ...limits, allowed_target_actor_ids: refs }),
});

/** What a checked bundle permits. */
export interface Bundle {
  kind: Kind;
  id: string;
  /** Canonical JSON, less the receipt. */
  text: string;
  /** Who may act or speak, when the bundle says. */
  subjectId?: string;
  basisRefs: readonly string[];
  /** Those of `basisRefs` that a claim may rest on, where not all may. */
  claimRefs?: readonly string[];
  targets: readonly string[];
}

/** As Python writes it, with each number as it was written: `1.0` is not `1`. */
function canonical(value: unknown): string {
  if (isLosslessNumber(value)) return value.value;
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).sort(([a], [b]) => compareCodePoints(a, b));
  return `{${entries.map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`).join(",")}}`;
}

function demand(condition: unknown, problem: string): void {
  if (!condition) throw new Error(problem);
}

function checkPortrayal({ actor, delegation }: v.InferOutput<typeof Portrayal>): void {
  const type = actor.character_type ?? actor.type ?? actor.kind;
  demand(type === "npc" || type === "monster", "actor: only an npc or a monster can be portrayed");
  demand(
    Object.values(delegation).includes("sagasmith.delegation.v1"),
    "delegation: expected sagasmith.delegation.v1",
  );
  for (const [key, value] of Object.entries(delegation)) {
    const granted =
      value === true || (typeof value === "number" ? value > 0 : Array.isArray(value) && value.length > 0);
    demand(!(granted && /histor|tool|persist/.test(key)), `delegation.${key}: must grant nothing`);
  }
}

/**
 * `written` comes from a lossless parse. Only the server can verify the receipt's signature, which it does
 * when the proposal is committed. Here the receipt must match the bundle, and the bundle this session.
 */
export function checkBundle(kind: Kind, written: unknown, session: ContextBinding | undefined): Bundle {
  const whole = canonical(written ?? null);
  demand(whole.length <= MAX_BUNDLE_CHARS, `it is over ${MAX_BUNDLE_CHARS} characters`);
  const bundle = parseOrExplain(kind === "npc_turn" ? Portrayal : Evaluation, JSON.parse(whole));
  const { constraints, bundle_receipt: receipt } = bundle;
  if (bundle.schema_version !== 1) checkPortrayal(bundle);
  else demand(bundle.purpose === kind, `purpose: expected ${kind}`);
  const contract = `${kind.replaceAll("_", "-")}-proposal.v1`;
  demand(constraints.output_contract === contract, `constraints.output_contract: expected ${contract}`);

  const binding = parseContextBinding(bundle.authority.host_context_binding);
  demand(!session || session.context_epoch === binding.context_epoch, "it belongs to another context");
  demand(receipt.bundle_id === bundle.bundle_id, "its receipt is for another bundle");
  demand(
    receipt.principal_fingerprint === binding.principal_fingerprint,
    "its receipt is for another principal",
  );
  for (const [key, allowed] of Object.entries(constraints)) {
    const signed = receipt[key];
    if (!Array.isArray(allowed) || !Array.isArray(signed)) continue;
    demand(canonical(allowed.toSorted()) === canonical(signed.toSorted()), `its receipt has other ${key}`);
  }
  // The server adds the top-level binding to every result, after it has computed the digest.
  const {
    bundle_receipt: _receipt,
    host_context_binding: _added,
    ...signed
  } = written as Record<string, unknown>;
  const text = canonical(signed);
  const digest = sha256(text);
  demand(receipt.bundle_digest === digest, "it does not match its receipt's digest: pass it on unchanged");

  const checked = { kind, id: bundle.bundle_id, text, basisRefs: constraints.allowed_basis_refs };
  if (bundle.schema_version !== 1) {
    return { ...checked, subjectId: bundle.actor.id, targets: bundle.constraints.allowed_target_actor_ids };
  }
  const subjectId = typeof bundle.subject.id === "string" ? bundle.subject.id : undefined;
  const { allowed_target_refs: targets, allowed_claim_basis_refs: claimRefs } = bundle.constraints;
  return { ...checked, subjectId, targets, claimRefs };
}
