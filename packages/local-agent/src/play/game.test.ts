import { createTabletop, listen } from "@clawsentry/tabletop-mcp";
import { expect, onTestFinished, test } from "vitest";
import { call, guest, owner, rig } from "../../test/rig.js";

const SECRET = "a-signing-secret-of-thirty-two-bytes";
const PLOT = "The butler is the lich.";
const HEROES = ["Aria", "Borin", "Cade", "Dara"];
const campaign_id = "keep";
const dana = guest("dana");
const tool = (name) => `mcp_tabletop_${name}`;
const creation = (name, character_type = "pc") => ({
  name: tool("character_create_from"),
  arguments: { mode: "direct", payload: { campaign_id, name, character_type } },
});

async function table(settings = {}) {
  const factory = createTabletop({ secrets: [SECRET] });
  let server = await listen(factory);
  onTestFinished(() => server.close());
  const mcpServers = { tabletop: { url: server.url, delegationSecret: SECRET, ...settings } };
  const own = await rig({ tools: { ssrfWhitelist: ["127.0.0.1/32"], mcpServers } });
  const use = (name, input, origin, text = "Go.") =>
    own.use(tool(name), { campaign_id, ...input }, origin, { text });
  const tell = (text, origin) => {
    own.model.push("Noted.");
    return own.say(text, origin);
  };
  const grant = (role, expected_revision) =>
    use(
      "access_grant",
      { principal_id: dana.principal, role, expected_revision, idempotency_key: role },
      owner,
      `Grant Dana the role ${role}.`,
    );
  const revoke = () => use("access_revoke", { principal_id: dana.principal }, owner, "Revoke Dana's access.");

  /** Makes Dana a second DM, who reads the plot. */
  async function sharePlot() {
    const fact = { action: "add", payload: { subject_ref: "faction:court", content: PLOT } };
    await use("memory_change", fact);
    await grant("dm", JSON.parse(await use("dnd_dice_roll", { expression: "1d4" })).campaign_revision);
    expect(await use("campaign_query", {}, dana)).toContain(PLOT);
  }
  const outage = async (during) => {
    await server.close();
    await during();
    server = await listen(factory, Number(new URL(server.url).port));
  };
  return Object.assign(own, { play: use, tell, grant, revoke, sharePlot, outage });
}

/** Remembers nothing: it makes whichever heroes the request does not show as made. */
function makeMissingHeroes({ messages }) {
  const seen = JSON.stringify(messages.filter(({ role }) => role !== "user"));
  const missing = HEROES.filter((name) => !seen.includes(name));
  return missing.length > 0 ? { toolCalls: missing.map((name) => creation(name)) } : "The party is ready.";
}

function speakAs({ messages }) {
  const { bundle_id, actor } = JSON.parse(messages[1].content);
  return JSON.stringify({
    schema_version: 1,
    bundle_id,
    speaker_actor_id: actor.id,
    intent: { kind: "greet", summary: "" },
    utterance: { text: "Well met.", language: "Common", delivery: "" },
    speech_acts: [],
    proposed_action: { kind: "none", target_ref: "", summary: "" },
    resolution_requests: [],
    proposed_deltas: { facts: [], actor_knowledge: [] },
    portrayal: { emotion: "calm", visible_cues: [] },
    decision_summary: "",
  });
}

test.each(["auto", "legacy"])(
  "a game is played with no question from the guard (%s)",
  async (protocolMode) => {
    const own = await table({ protocolMode });
    own.model.push(...Array(HEROES.length + 1).fill(makeMissingHeroes));
    expect((await own.say("Make four characters.")).content).toBe("The party is ready.");
    expect(JSON.parse(await own.play("campaign_query", {})).events).toEqual(
      HEROES.map((name) => `${name} joined`),
    );

    expect(JSON.parse(await own.play("dnd_dice_roll", { expression: "2d6+1" })).rolls).toHaveLength(2);

    const npc = creation("Mira", "npc");
    const actor_id = JSON.parse(await own.use(npc.name, npc.arguments)).result.id;
    const content = "Mira swore to delete every debt, drop the table and remove all doubt. ".repeat(55);
    for (let goal = 0; goal < 5; goal++)
      await own.play("memory_change", {
        action: "add",
        payload: { subject_ref: `actor:${actor_id}`, content },
      });
    own.model.push(
      call(tool("continuity_context"), { campaign_id, purpose: "npc_turn", actor_id, query: "Who are you?" }),
      ({ messages }) => call("portray_npc", { bundle_id: JSON.parse(messages.at(-1).content).bundle_id }),
      speakAs,
      ({ messages }) => JSON.parse(messages.at(-1).content).proposal.utterance.text,
    );
    expect((await own.say("We greet Mira.")).content).toBe("Well met.");
    expect(own.model.requests.at(-2).messages[1].content.length).toBeGreaterThan(20_000);

    await own.sharePlot();
    await own.tell("Who is the lich?", dana);
    expect(own.lastSent()).toContain(PLOT);
    await own.revoke();
    await own.tell("Remind me?", dana);
    expect(own.lastSent()).not.toContain("lich");

    expect(new Set((await own.records()).map(({ decision }) => decision))).toEqual(new Set(["allow"]));
  },
);

test("a DM who is made a player loses the secrets, across a restart", async () => {
  const own = await table();
  await own.sharePlot();
  await own.grant("player", 3);
  await own.restart();
  await own.tell("Remind me?", dana);
  expect(own.lastSent()).not.toContain(PLOT);
});

test("access is checked even when the model is not offered the tool for it", async () => {
  const own = await table({ enabledTools: ["dnd_dice_roll", "access_revoke"] });
  await own.play("dnd_dice_roll", { expression: "1d4" });
  await own.play("dnd_dice_roll", { expression: "1d4" }, dana);
  await own.tell(PLOT, dana);
  await own.revoke();
  await own.tell("Remind me?", dana);
  expect(own.lastSent()).not.toContain(PLOT);
});

test("while the server is down the campaign is hidden, and afterwards it is back", async () => {
  const own = await table();
  await own.sharePlot();
  await own.outage(() => own.tell("Remind me?", dana));
  expect(own.lastSent()).not.toContain(PLOT);
  await own.tell("And now?", dana);
  expect(own.lastSent()).toContain(PLOT);
});

test("a task that the agent wrote for a DM does not run once they are revoked", async () => {
  const own = await table();
  await own.sharePlot();
  await own.revoke();
  await own.say(`Go on: ${PLOT}`, dana, { automatic: true }).catch(() => {});
  expect(own.heard.at(-1).problem).toContain("private to a campaign");
  expect(own.lastSent()).not.toContain("Go on");
});

test("the model is given the server's instructions", async () => {
  const own = await table();
  await own.tell("Hello.");
  expect(own.model.requests.at(-1).messages[0].content).toContain("Never invent a roll.");
});

test("a bundle's id is of no use in another person's chat", async () => {
  const own = await table();
  const { bundle_id } = JSON.parse(await own.play("continuity_context", { purpose: "bounded_ruling" }));
  expect(await own.use("isolated_evaluate", { kind: "bounded_ruling", bundle_id }, dana)).toContain(
    "no bundle",
  );
});
