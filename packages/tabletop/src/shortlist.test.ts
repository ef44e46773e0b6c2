import { expect, test } from "vitest";
import { Shortlist } from "./shortlist.js";

const tool = (name, description = "") => ({
  name: `mcp_game_${name}`,
  description,
  parameters: { type: "object" },
});
const filler = Array.from({ length: 70 }, (_, at) => tool(`admin_${at}`, "Upkeep. ".repeat(90)));
const catalog = [
  ...filler,
  ...["campaign_query", "character_create_from", "combat_resolve_attack", "dnd_dice_roll"].map((name) =>
    tool(name),
  ),
  tool("wallet_change", "Add or spend gold coins."),
];
const result = (name, content = "{}") => ({ role: "tool", name: `mcp_game_${name}`, content });
const playing = (...messages) => ({ messages, binding: {} });
const listed = (tools) =>
  tools.filter((each) => !each.unlisted).map(({ name }) => name.replace("mcp_game_", ""));

test("a small catalog is offered whole", () => {
  expect(new Shortlist("").apply(filler.slice(0, 5), playing())).toEqual(filler.slice(0, 5));
});

test("a large catalog is offered within a bound, and stays callable", () => {
  const tools = new Shortlist("").apply(catalog, playing());
  expect(tools).toHaveLength(catalog.length + 1);
  expect(listed(tools)).toHaveLength(21);
  expect(JSON.stringify(tools.filter((each) => !each.unlisted)).length).toBeLessThan(23_000);
});

test.each([
  ["the lobby", "", { messages: [] }, "character_create_from"],
  ["play", "", playing(), "dnd_dice_roll"],
  [
    "a reported combat",
    "",
    playing(result("x", '{"effective_game_phase": "combat"}')),
    "combat_resolve_attack",
  ],
  ["the task", "I spend ten gold", playing(), "wallet_change"],
  ["recent use", "", playing(result("admin_69")), "admin_69"],
])("%s brings its tool", (_why, task, session, name) => {
  expect(listed(new Shortlist(task).apply(catalog, session))).toEqual(
    expect.arrayContaining([name, "campaign_query"]),
  );
});

test("combat's tools leave when it ends", () => {
  const session = playing(result("combat_start"), result("combat_end"));
  expect(listed(new Shortlist("").apply(catalog, session))).not.toContain("combat_resolve_attack");
});

test.each(["coins", "mcp_game_wallet_change"])("find_tools with %j offers the tool from then on", (query) => {
  const shortlist = new Shortlist("你好");
  const before = shortlist.apply(catalog, playing());
  expect(listed(before)).not.toContain("wallet_change");
  expect(before.at(-1).run({ query })).toContain("mcp_game_wallet_change");
  expect(listed(shortlist.apply(catalog, playing()))).toContain("wallet_change");
});
