import { turnRequest } from "@clawsentry/hosted-rig";
import { expect, test } from "vitest";
import { call, setUp } from "../../test/harness.js";

test("a DM who is made a player no longer has the history of their session replayed", async () => {
  const grant = (role) => [call("access_grant", { principal_id: "user:bob", role }), "Granted."];
  const worker = await setUp([
    ...grant("dm"),
    call("campaign_query"),
    "The butler did it.",
    ...grant("player"),
    "Who?",
  ]);
  const asOwner = (base_revision) =>
    worker.turn(
      turnRequest({ allowed_operations: ["access_grant"], base_revision }, { session_id: "owner" }),
    );
  const asBob = (content) =>
    worker.turn(
      turnRequest({ requester_principal: "user:bob", allowed_operations: ["campaign_query"] }, { content }),
    );
  await asOwner(0);
  await asBob("Who did it?");
  await asOwner(1);
  await asBob("Remind me.");
  expect(worker.sent()).toEqual(["user: Remind me."]);
});
