import type { Bundle } from "./bundle.js";
import { parseOrExplain } from "./issues.js";
import { PROPOSALS, type Proposal, RESOLVED_ACTIONS } from "./proposals.js";

const BASIS_FIELDS = ["basis_refs", "cited_basis_refs"];
const TARGET_FIELDS = ["target_ref", "targets", "actor_ids"];
const SUBJECT_FIELDS = ["actor_id", "faction_id", "speaker_actor_id"];
const UNFACTUAL = ["opinion", "nonfactual"];
const FACTUAL_SPEECH = ["assert", "reveal", "lie"];

/** Every string under one of these keys, at any depth. */
function valuesOf(keys: readonly string[], value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    keys.includes(key)
      ? [member].flat().filter((item) => typeof item === "string" && item)
      : valuesOf(keys, member),
  );
}

function strayReferences(
  proposal: Proposal,
  { basisRefs, claimRefs = basisRefs, targets, subjectId }: Bundle,
): string[] {
  // An actor is named by its id in some fields, and as `actor:<id>` in others.
  const bare = (ref: string) => ref.replace(/^actor:/, "");
  const known = new Set([...targets, subjectId ?? ""].map(bare));
  const speakers = subjectId ? SUBJECT_FIELDS.flatMap((key) => Reflect.get(proposal, key) ?? []) : [];
  return [
    ...valuesOf(BASIS_FIELDS, proposal)
      .filter((ref) => !basisRefs.includes(ref))
      .map((ref) => `${ref} is not an allowed basis`),
    ...valuesOf(BASIS_FIELDS, "claims" in proposal && proposal.claims)
      .filter((ref) => basisRefs.includes(ref) && !claimRefs.includes(ref))
      .map((ref) => `${ref} may guide a decision, but cannot support a claim`),
    ...valuesOf(TARGET_FIELDS, proposal)
      .filter((ref) => !known.has(bare(ref)))
      .map((ref) => `${ref} is not an allowed target`),
    ...speakers.filter((id) => id !== subjectId).map((id) => `${id} is not the bundle's subject`),
  ];
}

function unfoundedParts(proposal: Proposal): string[] {
  // A faction's actions are free text, which no rule resolves.
  const actions = "proposed_action" in proposal ? [proposal.proposed_action] : [];
  const requested = "resolution_requests" in proposal && proposal.resolution_requests.length > 0;
  const facts = [
    ...("claims" in proposal ? proposal.claims.filter((claim) => !UNFACTUAL.includes(claim.posture)) : []),
    ...("speech_acts" in proposal ? proposal.speech_acts : []).filter(
      (act) => FACTUAL_SPEECH.includes(act.kind) && !UNFACTUAL.includes(act.truth_posture),
    ),
  ];
  return [
    ...actions
      .filter(({ kind }) => RESOLVED_ACTIONS.includes(kind) && !requested)
      .map(({ kind }) => `the action ${kind} needs a resolution request`),
    ...facts
      .filter((fact) => fact.basis_refs.length === 0)
      .map(() => "a statement of fact needs a basis ref"),
  ];
}

/** Throws an error that the model can repair its proposal from. */
export function checkProposal(value: unknown, bundle: Bundle): Proposal {
  const proposal = parseOrExplain(PROPOSALS[bundle.kind], value);
  const problems = [
    ...(proposal.bundle_id === bundle.id ? [] : [`bundle_id must be ${bundle.id}`]),
    ...strayReferences(proposal, bundle),
    ...unfoundedParts(proposal),
  ];
  if (problems.length > 0) throw new Error([...new Set(problems)].join("; "));
  return proposal;
}
