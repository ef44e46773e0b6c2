import { createHash } from "node:crypto";
import { canonicalJson } from "@clawsentry/auth-context";
import { parseContextBinding, principalFingerprint } from "@clawsentry/mcp";
import { expect, test } from "vitest";
import { setUp } from "../../../agent/test/harness.js";
import { isolatedTools, RecentBundles } from "./index.js";

const principal_fingerprint = principalFingerprint("cli:user:ann");
const binding = {
  domain: "t",
  campaign_id: "c",
  principal_fingerprint,
  authorization_fingerprint: "a".repeat(64),
};
const limits = {
  may_roll_dice: false,
  may_call_tools: false,
  may_write_state: false,
  allowed_basis_refs: ["fact:1"],
};
const shared = { bundle_id: "b1", authority: { host_context_binding: binding } };
const actorBundle = {
  ...shared,
  schema_version: 1,
  purpose: "actor_turn",
  subject: { id: "gob" },
  context: { weight: "FLOAT", 10: "ten", 9: "nine" },
  constraints: { ...limits, allowed_target_refs: ["actor:ann"], output_contract: "actor-turn-proposal.v1" },
};
const npcBundle = {
  ...shared,
  schema_version: 2,
  actor: { id: "gob", character_type: "npc" },
  conversation: {},
  delegation: { contract: "sagasmith.delegation.v1", tools_exposed: false },
  constraints: { ...limits, allowed_target_actor_ids: ["ann"], output_contract: "npc-turn-proposal.v1" },
};

const withFloats = (json) => json.replaceAll('"FLOAT"', "1.0");
function signed(bundle, receipt = {}) {
  const bundle_digest = createHash("sha256")
    .update(withFloats(canonicalJson(bundle)))
    .digest("hex");
  const bundle_receipt = {
    bundle_id: "b1",
    bundle_digest,
    principal_fingerprint,
    signature: "s",
    ...receipt,
  };
  return { ...bundle, bundle_receipt };
}

const common = {
  schema_version: 1,
  bundle_id: "b1",
  proposed_action: { kind: "flee", target_ref: "actor:ann", summary: "Runs" },
  resolution_requests: [],
  decision_summary: "Afraid",
};
const claim = { statement: "Ann is armed", basis_refs: ["fact:1"], posture: "supported" };
const proposal = { ...common, purpose: "actor_turn", actor_id: "gob", intent: "Live", claims: [claim] };
const speech = { kind: "lie", content: "No gold", truth_posture: "intentional_deception", targets: ["ann"] };
const portrayal = (basis_refs) => ({
  ...common,
  speaker_actor_id: "gob",
  intent: { kind: "deceive", summary: "" },
  utterance: { text: "No gold!", language: "Common", delivery: "" },
  speech_acts: [{ ...speech, basis_refs }],
  proposed_deltas: { facts: [], actor_knowledge: [] },
  portrayal: { emotion: "fear", visible_cues: [] },
});

async function call(name, input, replies, ephemeral = undefined) {
  const asking = { toolCalls: [{ name, arguments: withFloats(JSON.stringify(input)) }] };
  const { say, model, server } = await setUp([
    asking,
    ...replies.map((reply) => JSON.stringify(reply)),
    "Done",
  ]);
  const { calls } = await say("CHANNEL CHAT", { tools: isolatedTools(model), ephemeral });
  const { content, isError } = calls[0].output;
  return { output: isError ? content : JSON.parse(content), isolated: server.requests.slice(1, -1) };
}
const evaluate = (bundle, replies, rest = {}) =>
  call("isolated_evaluate", { kind: "actor_turn", bundle, ...rest }, replies);

test("asks with the bundle alone, and keeps 1.0 as written", async () => {
  const { output, isolated } = await evaluate(signed(actorBundle), [proposal]);
  expect(output).toEqual({
    kind: "actor_turn",
    proposal,
    isolation: {
      level: "isolated",
      tools_exposed: 0,
      session_persisted: false,
      generation_attempts: 1,
      guardian_checks: 0,
    },
  });
  expect(isolated).toMatchObject([{ max_tokens: 4096, messages: { length: 2 } }]);
  expect(isolated[0].messages[1].content).toContain('"weight":1.0');
  expect(JSON.stringify(isolated)).not.toMatch(/CHANNEL CHAT|"tools":|bundle_receipt/);
});

test.each([
  [{ ...signed(actorBundle), subject: { id: "king" } }, "digest"],
  [signed(actorBundle, { bundle_id: "b2" }), "another bundle"],
  [signed(actorBundle, { principal_fingerprint: "f".repeat(64) }), "another principal"],
  [signed(actorBundle, { allowed_basis_refs: [] }), "other allowed_basis_refs"],
  [signed(actorBundle, { signature: "" }), "bundle_receipt.signature"],
  [signed({ ...actorBundle, purpose: "faction_turn" }), "purpose: expected actor_turn"],
  [
    signed({ ...actorBundle, constraints: { ...actorBundle.constraints, may_roll_dice: true } }),
    "may_roll_dice",
  ],
  [signed({ ...actorBundle, context: { text: "x".repeat(100_000) } }), "over 100000 characters"],
])("refuses bundle %# before any request", async (bundle, problem) => {
  expect(await evaluate(bundle, [])).toEqual({ output: expect.stringContaining(problem), isolated: [] });
});

test("refuses a bundle from another context", async () => {
  const session = { binding: parseContextBinding({ ...binding, role: "player" }) };
  const { output } = await call("portray_npc", { bundle: signed(npcBundle) }, [], session);
  expect(output).toContain("another context");
});

test.each([
  [{ claims: [{ ...claim, basis_refs: ["secret:9"] }] }, "secret:9 is not an allowed basis"],
  [{ proposed_action: { kind: "move", target_ref: "actor:bob", summary: "" } }, "not an allowed target"],
  [{ proposed_action: { kind: "attack", target_ref: "", summary: "" } }, "needs a resolution request"],
  [{ actor_id: "king" }, "not the bundle's subject"],
  [{ damage: 5 }, "damage"],
])("repairs %j once, and no more", async (change, problem) => {
  const wrong = { ...proposal, ...change };
  const repaired = await evaluate(signed(actorBundle), [wrong, proposal]);
  expect(repaired.output.isolation.generation_attempts).toBe(2);
  expect(repaired.isolated[1].messages.at(-1).content).toContain(problem);
  expect((await evaluate(signed(actorBundle), [wrong, wrong])).output).toContain("No valid proposal");
});

test("a strict guardian audits each proposal", async () => {
  const replies = [proposal, { approved: false, issues: ["leak"] }, proposal, { approved: true }];
  const { output } = await evaluate(signed(actorBundle), replies, { strict_guardian: true });
  expect(output.isolation).toMatchObject({ generation_attempts: 2, guardian_checks: 2 });
});

test("each job has its own result", async () => {
  const jobs = [{}, signed(actorBundle)].map((bundle) => ({ kind: "actor_turn", bundle }));
  const { output } = await call("isolated_evaluate", { jobs }, [proposal]);
  expect(output.results).toMatchObject([
    { index: 0, error: expect.stringContaining("refused") },
    { index: 1, proposal },
  ]);
});

test("an NPC's factual speech needs a basis, and a player's character is not portrayed", async () => {
  const { output, isolated } = await call("portray_npc", { bundle: signed(npcBundle) }, [
    portrayal([]),
    portrayal(["fact:1"]),
  ]);
  expect(isolated[1].messages.at(-1).content).toContain("needs a basis ref");
  expect(output.proposal.utterance.text).toBe("No gold!");
  const player = signed({ ...npcBundle, actor: { id: "ann", character_type: "pc" } });
  expect((await call("portray_npc", { bundle: player }, [])).output).toContain("only an npc or a monster");
});

test("the binding that the server adds after the digest is no change to a bundle", async () => {
  const { output } = await evaluate({ ...signed(actorBundle), host_context_binding: binding }, [proposal]);
  expect(output.proposal).toEqual(proposal);
});

test("a faction's action may be of any kind", async () => {
  const constraints = { ...actorBundle.constraints, output_contract: "faction-turn-proposal.v1" };
  const { proposed_action, actor_id: faction_id, ...rest } = proposal;
  const proposed_actions = [{ ...proposed_action, kind: "send_envoy", basis_refs: [] }];
  const move = { ...rest, purpose: "faction_turn", faction_id, proposed_actions };
  const bundle = signed({ ...actorBundle, purpose: "faction_turn", constraints });
  expect((await evaluate(bundle, [move], { kind: "faction_turn" })).output.proposal).toEqual(move);
});

test("a claim may not rest on a ref that is for decisions only", async () => {
  const constraints = { ...actorBundle.constraints, allowed_claim_basis_refs: [] };
  const { output } = await evaluate(signed({ ...actorBundle, constraints }), [proposal, proposal]);
  expect(output).toContain("cannot support a claim");
});

test("a bundle that is named by its id keeps 1.0 as the server wrote it", async () => {
  const recent = new RecentBundles();
  recent.keep(withFloats(JSON.stringify({ result: signed(actorBundle) })), { sessionKey: "s" }, 16_000);
  const asking = {
    toolCalls: [{ name: "isolated_evaluate", arguments: { kind: "actor_turn", bundle_id: "b1" } }],
  };
  const { say, model } = await setUp([asking, JSON.stringify(proposal), "Done"]);
  const { calls } = await say("Go", { tools: isolatedTools(model, recent) });
  expect(JSON.parse(calls[0].output.content).proposal).toEqual(proposal);
});
