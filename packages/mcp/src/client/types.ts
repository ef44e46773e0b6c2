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

/** How a person signs in to a server that asks for OAuth. */
export interface SignIn {
  /** Where each server's registration and tokens are kept. */
  folder: string;
  /** Brings the person to this page. Their browser comes back to a port on this machine. */
  show(page: URL, server: URL): void;
  /** Whether a request waits for that. If not, it fails, and those after the sign-in work. */
  waits?: boolean;
}

export interface LinkOptions {
  /** The server's key in the config. */
  server: string;
  meter: Meter;
  /** Called only for an HTTP or SSE server. */
  loadFetch: () => Promise<Fetch>;
  /** Without it, a server that asks for OAuth is unavailable. */
  signIn?: SignIn;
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
