import * as v from "valibot";

export const KINDS = [
  "actor_turn",
  "faction_turn",
  "audience_render",
  "source_interpretation",
  "bounded_ruling",
] as const;
export type Kind = (typeof KINDS)[number] | "npc_turn";

const FREE_ACTIONS = [
  "none",
  "gesture",
  "offer",
  "refuse",
  "surrender",
  "move",
  "flee",
  "scene_transition",
  "observe",
  "interact",
  "follow",
  "wait",
];
/** The rules decide these, so each needs a resolution request. */
export const RESOLVED_ACTIONS = ["attack", "use_item", "exchange_item", "other"];
const NPC_REQUESTS = ["ability_check", "contest", "saving_throw", "attack", "dm_adjudication"];

const text = v.string();
const said = v.pipe(text, v.nonEmpty());
const upTo = (length: number) => v.pipe(said, v.maxLength(length));
const texts = v.array(text);
const action = { kind: v.picklist([...FREE_ACTIONS, ...RESOLVED_ACTIONS]), target_ref: text, summary: text };
const claims = v.array(
  v.strictObject({
    statement: said,
    basis_refs: texts,
    posture: v.picklist(["supported", "inference", "uncertain", "opinion", "nonfactual"]),
  }),
);
const request = { reason: said, actor_ids: texts };
const requests = v.array(v.strictObject({ kind: v.picklist([...NPC_REQUESTS, "rules_engine"]), ...request }));
const deltas = v.array(v.record(text, v.unknown()));

const decision_summary = v.pipe(text, v.maxLength(500));
const head = { schema_version: v.literal(1), bundle_id: said };
const headOf = (kind: Kind) => ({ ...head, purpose: v.literal(kind) });

/** What each kind of evaluation must return. */
export const PROPOSALS = {
  actor_turn: v.strictObject({
    ...headOf("actor_turn"),
    actor_id: said,
    intent: said,
    proposed_action: v.strictObject(action),
    claims,
    resolution_requests: requests,
    decision_summary,
  }),
  faction_turn: v.strictObject({
    ...headOf("faction_turn"),
    faction_id: said,
    intent: said,
    proposed_actions: v.array(
      v.strictObject({ ...action, kind: upTo(100), summary: upTo(1000), basis_refs: texts }),
    ),
    claims,
    resolution_requests: requests,
    decision_summary,
  }),
  audience_render: v.strictObject({
    ...headOf("audience_render"),
    text: said,
    cited_basis_refs: texts,
    omitted_sensitive_refs: texts,
    decision_summary,
  }),
  source_interpretation: v.strictObject({
    ...headOf("source_interpretation"),
    question: said,
    interpretation: said,
    claims,
    ambiguities: texts,
    requires_dm_review: v.boolean(),
  }),
  bounded_ruling: v.strictObject({
    ...headOf("bounded_ruling"),
    ruling: said,
    claims,
    engine_requests: requests,
    unresolved: texts,
    decision_summary,
  }),
  npc_turn: v.strictObject({
    ...head,
    speaker_actor_id: said,
    intent: v.strictObject({ kind: said, summary: text }),
    utterance: v.strictObject({ text, language: text, delivery: text }),
    speech_acts: v.array(
      v.strictObject({
        kind: v.picklist(["assert", "ask", "promise", "threaten", "refuse", "reveal", "withhold", "lie"]),
        content: said,
        truth_posture: v.picklist([
          "believes_true",
          "uncertain",
          "intentional_deception",
          "opinion",
          "nonfactual",
        ]),
        basis_refs: texts,
        targets: texts,
      }),
    ),
    proposed_action: v.strictObject(action),
    resolution_requests: v.array(
      v.strictObject({ kind: v.picklist(NPC_REQUESTS), ...request, suggested_skill: text }),
    ),
    proposed_deltas: v.strictObject({ facts: deltas, actor_knowledge: deltas }),
    portrayal: v.strictObject({ emotion: text, visible_cues: texts }),
    decision_summary,
  }),
};

export type Proposal = v.InferOutput<(typeof PROPOSALS)[Kind]>;
