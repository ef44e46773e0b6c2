import type { ContentBlock } from "@modelcontextprotocol/server";
import * as v from "valibot";
import type { Campaign, Role } from "./campaigns.js";

export interface Reply {
  data: Record<string, unknown>;
  attachment?: ContentBlock;
}

export interface CampaignTool {
  name: string;
  description: string;
  /** The least role that may call it. */
  role: Role;
  /** A write takes a revision and an idempotency key. A slow write runs as a Task where the client can poll. */
  kind: "read" | "write" | "slow write";
  /** The argument that holds the caller. */
  caller: "principal_id" | "by_principal_id";
  /** `campaign_id` is optional, as the call may name it inside `payload`. */
  takesPayload?: boolean;
  /** The server makes the write without a revision or a key. */
  unguarded?: boolean;
  parameters: v.ObjectEntries;
  run(campaign: Campaign, input: never, principal: string): Reply;
}

export function tool<Parameters extends v.ObjectEntries>(
  definition: Omit<CampaignTool, "parameters" | "run"> & {
    parameters: Parameters;
    run(
      campaign: Campaign,
      input: v.InferOutput<v.ObjectSchema<Parameters, undefined>>,
      principal: string,
    ): Reply;
  },
): CampaignTool {
  return definition;
}

export const text = v.pipe(v.string(), v.minLength(1), v.maxLength(300));
