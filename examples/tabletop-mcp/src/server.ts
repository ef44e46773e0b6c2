import { randomUUID } from "node:crypto";
import { createVerifier, RECEIPT_META_KEY, receiptFor } from "@clawsentry/auth-context";
import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import {
  declaresTasksExtension,
  InMemoryTaskStore,
  TasksExtension,
} from "@modelcontextprotocol/server/ext/tasks";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { type Caller, createAuthorizer } from "./authorize.js";
import { Campaign, DOMAIN, Refusal } from "./campaigns.js";
import { PLAY_TOOLS } from "./play-tools.js";
import { type CampaignTool, type Reply, text } from "./tool.js";
import { CAMPAIGN_TOOLS } from "./tools.js";

export interface TabletopOptions {
  /** Delegations signed with any of them are accepted. */
  secrets: readonly string[];
  /** The `target_service` and `authorized_audience` that delegations must name. */
  service?: string;
  /** Told of each delegation that was verified. */
  onVerified?: (operation: string, caller: Caller) => void;
}

interface CommonInput {
  campaign_id?: string;
  payload?: { campaign_id?: string };
  expected_revision?: number;
  idempotency_key?: string;
  [argument: string]: unknown;
}

const INSTRUCTIONS =
  "Read the campaign with campaign_query before you change it, and give each write a new idempotency key. Never invent a roll.";
const SLOW_WORK_MS = 120;
const WRITE_PARAMETERS = {
  expected_revision: v.pipe(v.number(), v.integer(), v.minValue(0)),
  idempotency_key: text,
};

const LISTINGS = [...CAMPAIGN_TOOLS, ...PLAY_TOOLS].map((tool) => {
  const writes = tool.kind !== "read";
  const guarded = writes && !tool.unguarded;
  const parameters: v.ObjectEntries = {
    campaign_id: tool.takesPayload ? v.optional(text) : text,
    [tool.caller]: text,
    ...(guarded && WRITE_PARAMETERS),
    ...tool.parameters,
  };
  const listing = {
    description: tool.description,
    inputSchema: toStandardJsonSchema(v.object(parameters)),
    // As SagaSmith's servers do, it calls every write destructive, a roll of the dice included.
    annotations: { readOnlyHint: !writes, destructiveHint: writes, openWorldHint: false },
    _meta: {
      sagasmith_domain_context: DOMAIN,
      ...(guarded && { sagasmith_campaign_revision_argument: "expected_revision" }),
      ...(tool.name === "campaign_query" && { sagasmith_context_sync: true }),
    },
  };
  return { tool, listing };
});

function campaignIn({ campaign_id, payload }: CommonInput): string {
  const id = campaign_id ?? payload?.campaign_id;
  if (id === undefined) throw new Refusal("not_found", "the call names no campaign");
  return id;
}

function resultOf({ data, attachment }: Reply, receipt: object): CallToolResult {
  const summary = {
    type: "text" as const,
    text: JSON.stringify(data),
    _meta: { [RECEIPT_META_KEY]: receipt },
  };
  return { content: attachment ? [summary, attachment] : [summary], structuredContent: data };
}

function refusing<Result>(work: () => Result): Result | CallToolResult {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { code, message } = error;
    const content = [{ type: "text" as const, text: `${code}: ${message}` }];
    return { isError: true, content, structuredContent: { error: { code, message } } };
  }
}

/** Returns a factory of servers that share their campaigns, since HTTP builds one for every request. */
export function createTabletop({
  secrets,
  service = "tabletop",
  onVerified,
}: TabletopOptions): () => McpServer {
  const verify = createAuthorizer(createVerifier({ secrets }), service);
  const campaigns = new Map<string, Campaign>();
  const store = new InMemoryTaskStore();
  const callers = new WeakMap<ServerContext, Caller>();

  const authorize: typeof verify = (context, operation, claimed) => {
    const caller = callers.get(context) ?? verify(context, operation, claimed);
    if (!callers.has(context)) onVerified?.(operation, caller);
    callers.set(context, caller);
    return caller;
  };
  // A Task's id grants nothing: each follow-up needs its own delegation, from the same person.
  const tasks = new TasksExtension(store, {
    principal: (context) => authorize(context, context.mcpReq.method).principal,
    defaultPollIntervalMs: 50,
    defaultTtlMs: 15 * 60_000,
  });

  function perform(
    tool: CampaignTool,
    input: CommonInput,
    { envelope, principal, owner, baseRevision }: Caller,
  ) {
    const id = campaignIn(input);
    // The first call that names a campaign founds it, with the resource's owner as its DM.
    const campaign = campaigns.get(id) ?? new Campaign(id, owner, baseRevision);
    campaigns.set(id, campaign);
    campaign.demand(principal, tool.role);
    const run = () => tool.run(campaign, input as never, principal);
    const {
      expected_revision: expectedRevision = campaign.revision,
      idempotency_key: key = randomUUID(),
      ...request
    } = input;
    const write = { tool: tool.name, principal, key, expectedRevision, request };
    const reply = tool.kind === "read" ? run() : campaign.write(write, run);
    // The binding is added last, so a bundle's digest does not cover it.
    const data = { ...reply.data, host_context_binding: campaign.bindingFor(principal) };
    return resultOf({ ...reply, data }, receiptFor(envelope, tool.name, campaign.revision));
  }

  async function startTask(context: ServerContext, work: () => CallToolResult) {
    const task = await tasks.create(context);
    const handle = store.handle(task.taskId);
    const timer = setTimeout(() => void handle.complete(refusing(work)), SLOW_WORK_MS);
    handle.signal.addEventListener("abort", () => clearTimeout(timer));
    return task;
  }

  function handle(tool: CampaignTool, input: CommonInput, context: ServerContext) {
    const caller = authorize(context, tool.name, {
      principal: String(input[tool.caller]),
      campaign: campaignIn(input),
      revision: input.expected_revision,
    });
    const work = () => perform(tool, input, caller);
    return tool.kind === "slow write" && declaresTasksExtension(context) ? startTask(context, work) : work();
  }

  function describe(context: ServerContext) {
    const { envelope } = authorize(context, "server_capabilities");
    const data = { contract: "sagasmith.authoritative-mcp/v2", service, domain: DOMAIN };
    return resultOf({ data }, receiptFor(envelope, "server_capabilities", 0));
  }

  return () => {
    const server = new McpServer(
      { name: service, version: "1.0.0" },
      { extensions: [tasks], instructions: INSTRUCTIONS },
    );
    for (const { tool, listing } of LISTINGS) {
      server.registerTool(tool.name, listing, (input, context) =>
        refusing(() => handle(tool, input as CommonInput, context)),
      );
    }
    const about = { description: "Name this server and its contract.", annotations: { readOnlyHint: true } };
    server.registerTool("server_capabilities", about, (context) => refusing(() => describe(context)));
    server.registerResource(
      "rules",
      "tabletop://rules",
      { description: "The rules of the game." },
      (uri) => ({
        contents: [
          { uri: uri.href, text: "Roll 1d20. An action succeeds when the roll meets its difficulty." },
        ],
      }),
    );
    return server;
  };
}
