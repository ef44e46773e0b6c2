import { randomInt, randomUUID } from "node:crypto";
import * as v from "valibot";
import { bundleFor, PURPOSES } from "./bundles.js";
import { text, tool } from "./tool.js";

const prose = v.pipe(v.string(), v.maxLength(4000));
const DICE = /^([1-9]\d?)d([1-9]\d{0,2})([+-]\d{1,3})?$/;

/** These have the names and shapes of SagaSmith's D&D tools. */
export const PLAY_TOOLS = [
  tool({
    name: "character_create_from",
    description: "Create a player character, an NPC or a monster.",
    role: "player",
    kind: "write",
    caller: "principal_id",
    takesPayload: true,
    unguarded: true,
    parameters: {
      mode: v.literal("direct"),
      payload: v.object({
        campaign_id: text,
        name: text,
        character_type: v.optional(v.picklist(["pc", "npc", "monster"]), "pc"),
        summary: v.optional(prose, ""),
      }),
      idempotency_key: v.optional(text),
    },
    run(campaign, { mode, payload: { name, character_type, summary } }, owner) {
      if (character_type !== "pc") campaign.demand(owner, "dm");
      const character = { id: randomUUID(), name, character_type, summary };
      campaign.characters.set(character.id, { ...character, owner });
      campaign.log.push(`${name} joined`);
      return { data: { status: "ok", action: mode, result: character } };
    },
  }),
  tool({
    name: "dnd_dice_roll",
    description: "Roll dice, such as 1d20+3.",
    role: "player",
    kind: "write",
    caller: "principal_id",
    unguarded: true,
    parameters: { expression: v.pipe(v.string(), v.regex(DICE)), idempotency_key: v.optional(text) },
    run(campaign, { expression }, principal) {
      const [, count, sides, bonus = 0] = DICE.exec(expression) ?? [];
      const rolls = Array.from({ length: Number(count) }, () => randomInt(1, Number(sides) + 1));
      const total = rolls.reduce((sum, roll) => sum + roll, Number(bonus));
      campaign.log.push(`${principal} rolled ${total} on ${expression}`);
      return { data: { total, rolls, expression, campaign_revision: campaign.revision } };
    },
  }),
  tool({
    name: "memory_change",
    description: "Record a fact about `actor:<id>` or `faction:<id>` that only the DM may read.",
    role: "dm",
    kind: "write",
    caller: "principal_id",
    unguarded: true,
    parameters: { action: v.literal("add"), payload: v.object({ subject_ref: text, content: prose }) },
    run(campaign, { action, payload }) {
      const fact = { id: randomUUID(), ...payload };
      campaign.facts.push(fact);
      return { data: { status: "ok", action, result: fact } };
    },
  }),
  tool({
    name: "continuity_context",
    description: "Get a signed bundle of what one NPC, actor or faction knows, for an isolated evaluation.",
    role: "dm",
    kind: "read",
    caller: "principal_id",
    parameters: {
      purpose: v.picklist(PURPOSES),
      actor_id: v.optional(text),
      subject_ref: v.optional(text),
      query: v.optional(prose, ""),
    },
    run: (campaign, request, principal) => ({ data: bundleFor(campaign, request, principal) }),
  }),
];
