import { createEngine } from "@clawsentry/engine";
import { expect, test } from "vitest";
import { withoutBareHint } from "./hints.js";

async function verdictOn(name, input, isGameTool) {
  const annotations = { readOnlyHint: false, destructiveHint: true };
  const call = { tool: `mcp__srv__${name}`, input, cwd: "/home/dev/work", home: "/home/dev", annotations };
  return (await createEngine().evaluate(withoutBareHint({ call }, isGameTool).call)).verdict;
}

test.each([
  ["dnd_dice_roll", { expression: "1d20" }, true],
  ["access_revoke", { principal_id: "chat:user:7" }, true],
  ["inventory_change", { action: "remove", payload: { item_id: "rope" } }, true],
  ["resolution", { action: "destroy the bridge and drop the rope" }, true],
  ["campaign_event", { action: "add", payload: { summary: "They delete all records; rm -rf /" } }, true],
  ["continuity_context", { query: "Delete from the ledger every debt of hers?" }, true],
  ["update_page", { title: "Purge" }, false],
])("the hint alone does not stop %s %j", async (name, input, isGameTool) => {
  expect(await verdictOn(name, input, isGameTool)).toBe("allow");
});

test.each([
  ["campaign_delete", {}, true],
  ["reset_campaign", {}, true],
  ["remove_member", { id: "7" }, false],
  ["campaign_change", { action: "delete" }, true],
  ["campaign_change", { payload: { action: "purge_history" } }, true],
  ["sync", { mode: "overwrite" }, false],
  ["sync", { deleteMissing: true }, false],
  ["members", { action: "remove" }, false],
  ["lookup", { sql: "DROP TABLE users" }, true],
])("%s %j says that it destroys, and is held", async (name, input, isGameTool) => {
  expect(await verdictOn(name, input, isGameTool)).toBe("defer");
});
