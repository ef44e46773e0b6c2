import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { hostOf, local, SDK1_SERVER, SECRET, scratchFolder } from "./support.js";

const config = { command: process.execPath, args: [SDK1_SERVER], delegationSecret: SECRET };
const epochOf = ({ result }) => result.structuredContent._meta.sagasmith_auth_context.authorization_epoch;

it("follows a 1.x server's exposure epoch and its changing tools", async () => {
  const turn = await hostOf({ old: config }).openTurn(local());
  expect(epochOf(await turn.call("mcp_old_exposure", { action: "open" }))).toBe(0);
  expect(epochOf(await turn.call("mcp_old_unlocked_3", {}))).toBe(3);
  expect(epochOf(await turn.call("mcp_old_exposure", { action: "open" }))).toBe(0);
});

it("connects to a server that exits when probed, and uses the schema's principal for want of a sender", async () => {
  const turn = await hostOf({ old: { ...config, args: [SDK1_SERVER, "--strict"] } }).openTurn(
    local({ principal: undefined }),
  );
  const { result } = await turn.call("mcp_old_whoami", { principal_id: "user:mallory" });
  expect(result.structuredContent.arguments).toEqual({ principal_id: "system:local" });
});

it("starts a dead server again, without repeating the write that it died on", async () => {
  const marker = join(scratchFolder(), "marker");
  const turn = await hostOf({ old: config }).openTurn(local());
  expect((await turn.call("mcp_old_crash", { marker })).text).toContain("may have taken effect");
  expect((await turn.call("mcp_old_whoami", {})).isError).toBe(false);
  expect(readFileSync(marker, "utf8")).toBe("ran\n");
});
