import { createHash } from "node:crypto";
import type { Prompt, Resource, Tool } from "@modelcontextprotocol/client";
import type { Link } from "../client/link.js";
import type { McpServerConfig } from "../config.js";
import { isText, type JsonObject } from "../json.js";
import { domainOf } from "../results/binding.js";
import { PRINCIPAL_ARGUMENTS, principalArgumentOf, secretOf } from "../signing/delegation.js";
import type { McpTool } from "./types.js";

const MAX_NAME_LENGTH = 64;
const TRUSTED_ARGUMENTS = [
  "room_turn_id",
  "base_revision",
  "idempotency_key",
  "campaign_id",
  "acting_character_id",
] as const;

/** A tool's arguments that the host fills in, whatever the model says. */
export interface HiddenArguments {
  principal?: string;
  trusted: (typeof TRUSTED_ARGUMENTS)[number][];
  revision?: string;
  /** Names of that kind which the tool does not declare. A server may read them all the same, so they are dropped. */
  undeclared: string[];
}

type Source = { tool: Tool; hidden: HiddenArguments } | { resource: Resource } | { prompt: Prompt };
export type Offer = Source & { link: Link; shown: McpTool };

/** Ends `name` in a hash of `identity`, within the length that model providers allow. */
function withHash(name: string, identity: string): string {
  return `${name.slice(0, 55)}_${createHash("sha1").update(identity).digest("hex").slice(0, 8)}`;
}

function modelFacingName(...parts: string[]): string {
  const name = ["mcp", ...parts].join("_").replace(/[^A-Za-z0-9-]+/g, "_");
  return name.length > MAX_NAME_LENGTH ? withHash(name, name) : name;
}

function hiddenArguments(tool: Tool, config: McpServerConfig, hosted: boolean): HiddenArguments {
  const declares = (name: unknown): name is string =>
    isText(name) && tool.inputSchema.properties?.[name] !== undefined;
  const revision = tool._meta?.sagasmith_campaign_revision_argument;
  const injects = hosted || config.injectPrincipal || secretOf(config) !== undefined;
  const reserved = [...(injects ? PRINCIPAL_ARGUMENTS : []), ...(hosted ? TRUSTED_ARGUMENTS : [])];
  return {
    undeclared: reserved.filter((name) => !declares(name)),
    principal: injects ? principalArgumentOf(tool) : undefined,
    trusted: hosted ? TRUSTED_ARGUMENTS.filter(declares) : [],
    revision: hosted && declares(revision) ? revision : undefined,
  };
}

function visibleSchema({ inputSchema }: Tool, hidden: HiddenArguments): JsonObject {
  const names = new Set([hidden.principal, hidden.revision, ...hidden.trusted]);
  const properties = Object.entries(inputSchema.properties ?? {}).filter(([name]) => !names.has(name));
  const required = inputSchema.required?.filter((name) => !names.has(name));
  return { ...inputSchema, properties: Object.fromEntries(properties), ...(required && { required }) };
}

function promptSchema({ arguments: parameters = [] }: Prompt): JsonObject {
  return {
    type: "object",
    properties: Object.fromEntries(
      parameters.map(({ name, description }) => [name, { type: "string", description }]),
    ),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
}

function show(
  link: Link,
  kind: McpTool["kind"],
  item: Tool | Resource | Prompt,
  parameters: JsonObject,
): McpTool {
  const { server } = link.options;
  return {
    name: kind === "tool" ? modelFacingName(server, item.name) : modelFacingName(server, kind, item.name),
    server,
    operation: item.name,
    kind,
    description: item.description || item.title || item.name,
    parameters,
    annotations: { readOnlyHint: true },
    bindsContext: false,
    keyed: false,
  };
}

export function toolOffer(link: Link, tool: Tool, hosted: boolean): Offer {
  const hidden = hiddenArguments(tool, link.config, hosted);
  const { readOnlyHint, destructiveHint } = tool.annotations ?? {};
  const shown = {
    ...show(link, "tool", tool, visibleSchema(tool, hidden)),
    annotations: { readOnlyHint, destructiveHint },
    bindsContext: Boolean(domainOf(tool)),
    keyed: hidden.trusted.includes("idempotency_key"),
  };
  return { link, tool, hidden, shown };
}

/** A server's catalog as the model would see it, limited by the static `enabledTools`. */
export function offersOf(link: Link, hosted: boolean): Offer[] {
  const { catalog, config } = link;
  const tools = catalog.tools
    .map((tool) => toolOffer(link, tool, hosted))
    .filter(({ shown }) =>
      config.enabledTools.some((name) => ["*", shown.operation, shown.name].includes(name)),
    );
  if (hosted) return tools;
  return [
    ...tools,
    ...catalog.resources.map((resource) => ({
      link,
      resource,
      shown: show(link, "resource", resource, { type: "object", properties: {} }),
    })),
    ...catalog.prompts.map((prompt) => ({
      link,
      prompt,
      shown: show(link, "prompt", prompt, promptSchema(prompt)),
    })),
  ];
}

/** By model-facing name, in order. Where two names came out alike, the later one gets a hash. */
export function indexOffers(offers: readonly Offer[]): Map<string, Offer> {
  const named = new Map<string, Offer>();
  for (const offer of offers) {
    const { server, kind, operation } = offer.shown;
    const identity = JSON.stringify([server, kind, "resource" in offer ? offer.resource.uri : operation]);
    const name = named.has(offer.shown.name) ? withHash(offer.shown.name, identity) : offer.shown.name;
    named.set(name, { ...offer, shown: { ...offer.shown, name } });
  }
  return new Map([...named].sort(([left], [right]) => (left < right ? -1 : 1)));
}
