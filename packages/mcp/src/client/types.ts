import type { Progress, Prompt, Resource, Tool } from "@modelcontextprotocol/client";
import type { Environment } from "../config.js";
import type { JsonObject } from "../json.js";
import type { Meter } from "../metrics.js";

export const MODERN = "2026-07-28";
export type Protocol = "legacy" | typeof MODERN;

/** Each list is sorted by name. A catalog is never changed, only replaced. */
export interface Catalog {
  tools: readonly Tool[];
  resources: readonly Resource[];
  prompts: readonly Prompt[];
}

export interface Elicitation {
  server: string;
  message: string;
  requestedSchema?: JsonObject;
}

export type ElicitationAnswer =
  | { action: "accept"; content: Record<string, string | number | boolean | string[]> }
  | { action: "decline" | "cancel" };

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

export interface LinkOptions {
  /** The server's key in the config. */
  server: string;
  meter: Meter;
  /** Called only for an HTTP or SSE server. */
  loadFetch: () => Promise<Fetch>;
  env?: Environment;
  /** Whether the catalog takes in resources and prompts. */
  listsExtras: boolean;
  elicit?: (request: Elicitation) => Promise<ElicitationAnswer>;
  onToolsChanged?: () => void;
  onWarning?: (message: string) => void;
}

export interface ToolRequest {
  tool: Tool;
  arguments: JsonObject;
  /** The `_meta` for one attempt at a tool or a Tasks method. It is asked for anew each time. */
  metaFor: (operation: string, protocol: Protocol) => JsonObject;
  /** Hears that the server may have carried out an attempt whose result is lost. */
  onDoubt?: () => void;
  signal?: AbortSignal;
  onprogress?: (progress: Progress) => void;
}
