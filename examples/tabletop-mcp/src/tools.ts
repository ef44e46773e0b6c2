import { randomInt, randomUUID } from "node:crypto";
import * as v from "valibot";
import { Refusal, ROLES } from "./campaigns.js";
import { text, tool } from "./tool.js";

/** A chequered board of 8 by 8 squares. */
const MAP_PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAIAAAACAAQAAAADrRVxmAAAAKElEQVR42mNgYPj/HxWPbIHR0EAVGE0fo+ljNH2Mpo/R9DGaPmggAAAGkPwurSbpuwAAAABJRU5ErkJggg==";

export const CAMPAIGN_TOOLS = [
  tool({
    name: "campaign_query",
    description:
      "Read the campaign's revision, your role and the latest events. The view `binding` gives only whose view this is.",
    role: "observer",
    kind: "read",
    caller: "principal_id",
    takesPayload: true,
    parameters: {
      view: v.optional(v.picklist(["get", "binding"]), "get"),
      payload: v.optional(v.object({ campaign_id: text })),
    },
    run(campaign, { view }, principal) {
      if (view === "binding") return { data: { status: "ok", action: view } };
      const role = campaign.roleOf(principal);
      const data = {
        campaign_id: campaign.id,
        campaign_revision: campaign.revision,
        effective_game_phase: campaign.characters.size > 0 ? "play" : "lobby",
        role,
        events: campaign.log.slice(-10),
        facts: role === "dm" ? campaign.facts.slice(-3).map(({ content }) => content) : [],
      };
      return { data };
    },
  }),
  tool({
    name: "resolution",
    description: "Roll a twenty-sided die for an action, and record the outcome.",
    role: "player",
    kind: "write",
    caller: "principal_id",
    parameters: { action: text, difficulty: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 10) },
    run(campaign, { action, difficulty }, principal) {
      const total = randomInt(1, 21);
      campaign.log.push(`${principal} rolled ${total} to ${action}`);
      const data = {
        schema: "sagasmith.resolution-presentation/v1",
        resolution_id: randomUUID(),
        thread_id: `${campaign.id}:main`,
        event_sequence: campaign.log.length,
        system_id: "tabletop",
        campaign_id: campaign.id,
        operation: "check",
        status: "settled",
        audience: { scope: "actors", actor_refs: [principal], disclosure: "public" },
        actor_refs: [principal],
        rolls: [{ dice: "1d20", total }],
        outcome: { action, difficulty, success: total >= difficulty },
        campaign_revision: campaign.revision,
        random_stream_receipt: { source: "crypto" },
      };
      return { data };
    },
  }),
  tool({
    name: "access_grant",
    description: "Give someone a role in the campaign.",
    role: "dm",
    kind: "write",
    caller: "by_principal_id",
    parameters: { principal_id: text, role: v.picklist(ROLES) },
    run(campaign, { principal_id, role }) {
      campaign.roles.set(principal_id, role);
      campaign.log.push(`${principal_id} became ${role}`);
      return { data: { principal_id, role, campaign_revision: campaign.revision } };
    },
  }),
  tool({
    name: "access_revoke",
    description: "Take someone's access to the campaign away.",
    role: "dm",
    kind: "write",
    caller: "by_principal_id",
    unguarded: true,
    parameters: { principal_id: text },
    run(campaign, { principal_id }, principal) {
      if (principal_id === principal) throw new Refusal("forbidden", "a DM cannot revoke their own access");
      campaign.roles.set(principal_id, "none");
      campaign.log.push(`${principal_id} left`);
      return { data: { principal_id, campaign_revision: campaign.revision } };
    },
  }),
  tool({
    name: "render_map",
    description: "Draw the battle map. Only the DM may ask for the view that shows hidden things.",
    role: "observer",
    kind: "read",
    caller: "principal_id",
    parameters: { view: v.optional(v.picklist(["party_public", "dm_only"]), "party_public") },
    run(campaign, { view }, principal) {
      if (view === "dm_only") campaign.demand(principal, "dm");
      return {
        data: {
          audience_projection: view,
          suggested_caption: "The battle map",
          alt_text: "A grid of 8 by 8 squares",
        },
        attachment: { type: "image", mimeType: "image/png", data: MAP_PNG },
      };
    },
  }),
  tool({
    name: "module_import",
    description: "Import an adventure module. It takes a while.",
    role: "dm",
    kind: "slow write",
    caller: "principal_id",
    parameters: { title: text },
    run(campaign, { title }) {
      campaign.log.push(`imported ${title}`);
      return { data: { imported: title, campaign_revision: campaign.revision } };
    },
  }),
];
