import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { canonicalJson } from "@clawsentry/auth-context";
import { type Campaign, Refusal, sha256 } from "./campaigns.js";

export const PURPOSES = [
  "npc_turn",
  "actor_turn",
  "faction_turn",
  "audience_render",
  "bounded_ruling",
] as const;

interface Request {
  purpose: (typeof PURPOSES)[number];
  actor_id?: string;
  subject_ref?: string;
  query: string;
}

const RECEIPT_KEY = randomBytes(32);
const DELEGATION = {
  contract: "sagasmith.delegation.v1",
  inherit_agent_history: false,
  tools_exposed: false,
  persist_worker_session: false,
};

/** The parts that differ between an NPC's bundle and the other kinds. */
function sectionsOf(campaign: Campaign, { purpose, actor_id = "", subject_ref, query }: Request) {
  const ref = actor_id ? `actor:${actor_id}` : (subject_ref ?? `campaign:${campaign.id}`);
  const facts = campaign.facts.filter((fact) => fact.subject_ref === ref);
  const factRefs = facts.map(({ id }) => `fact:${id}`);
  const actors = [...campaign.characters.keys()];
  if (purpose !== "npc_turn") {
    const question = `question:${sha256(query)}`;
    const [kind, id] = ref.split(":");
    return {
      schema_version: 1,
      subject: { kind, id },
      context: { question: query, question_basis_ref: question, facts },
      constraints: {
        allowed_basis_refs: [...factRefs, question],
        allowed_claim_basis_refs: factRefs,
        decision_only_basis_refs: [question],
        allowed_target_refs: actors.map((actor) => `actor:${actor}`),
      },
    };
  }
  const character = campaign.characters.get(actor_id);
  if (!character) throw new Refusal("not_found", "actor_id names no character of this campaign");
  const { owner: _owner, ...actor } = character;
  return {
    schema_version: 3,
    actor,
    stimulus: { kind: "speech", content: query },
    actor_memory: { motivational: facts },
    conversation: { campaign_id: campaign.id, events: [] },
    delegation: DELEGATION,
    constraints: { allowed_basis_refs: [`${ref}:identity`, ...factRefs], allowed_target_actor_ids: actors },
  };
}

/** What one subject knows, with a receipt that holds the digest of all the rest. */
export function bundleFor(campaign: Campaign, request: Request, principal: string) {
  const { purpose } = request;
  const { constraints, ...sections } = sectionsOf(campaign, request);
  const { context_epoch: _epoch, ...host_context_binding } = campaign.bindingFor(principal);
  const bundle = {
    bundle_id: randomUUID(),
    purpose,
    authority: { campaign_id: campaign.id, campaign_revision: campaign.revision, host_context_binding },
    ...sections,
    constraints: {
      ...constraints,
      may_roll_dice: false,
      may_call_tools: false,
      may_write_state: false,
      output_contract: `${purpose.replaceAll("_", "-")}-proposal.v1`,
    },
  };
  const receipt = {
    purpose,
    bundle_id: bundle.bundle_id,
    bundle_digest: sha256(canonicalJson(bundle)),
    principal_fingerprint: host_context_binding.principal_fingerprint,
    allowed_basis_refs: constraints.allowed_basis_refs,
  };
  const signature = createHmac("sha256", RECEIPT_KEY).update(canonicalJson(receipt)).digest("hex");
  return { ...bundle, bundle_receipt: { ...receipt, signature } };
}
