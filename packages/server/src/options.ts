import type { IncomingMessage } from "node:http";
import type { Fields } from "@clawsentry/ahp/wire";
import type { CheckpointStore } from "@clawsentry/checkpoints";
import type { Rule } from "@clawsentry/engine";
import type { Supervisor } from "@clawsentry/supervisor";
import type { MessageHandler, SyncHandler } from "./rpc/handler.js";
import type { Caller } from "./rpc/judge.js";

/** What the reviewing models have spent, for reports and metrics. */
export interface LlmUsage {
  budget: {
    enabled: boolean;
    scope: string;
    limit_tokens: number;
    used_total_tokens: number;
    remaining_tokens: number | null;
    exhausted: boolean;
  };
  calls: readonly { provider: string; tier: string; status: string; count: number }[];
  tokens: readonly { provider: string; direction: "input" | "output"; count: number }[];
}

/** What the routes stand on. */
export interface Services {
  supervisor: Supervisor;
  /** The rules in force, for `/ahp/rules`. */
  rules?(): readonly Rule[];
  /** The text of the policy that members are handed. */
  teamPolicy?(): string;
  llmUsage?(): LlmUsage;
  /** The undo history of this machine's workspaces. */
  history?(): Promise<Pick<CheckpointStore, "list" | "diff" | "restore">>;
  /** The tiers that have a reviewer. */
  reviewTiers?: readonly ("L2" | "L3")[];
  /** Serves everything under `/ui`, with no token. */
  ui?(request: Request): Response | Promise<Response>;
  /** Serves everything under `/agent`, to the operator alone. */
  agent?(request: Request): Promise<Response>;
}

/** Serves the hooks, proxies and agents of this machine, which ask on the socket. */
export interface LocalAgents {
  sync: MessageHandler;
  /** The body of the reply to a hook's input that was posted to `/hook/…`, or undefined to decline it. */
  hook(request: IncomingMessage, input: Fields, caller: Caller): Promise<string | undefined>;
}

export interface ServerOptions {
  /** A function is called once the port is bound; requests that come meanwhile wait for it. */
  services: Services | ((port: number) => Promise<Services>);
  /** 127.0.0.1 by default. Any address but loopback needs `agentToken`. */
  host?: string;
  /** 8080 by default; 0 picks a free one. */
  port?: number;
  /** Where to listen for length-prefixed frames and HTTP from this user alone, if anywhere. */
  socketPath?: string;
  /** Stands between the socket and the gateway's own handler. Without it, no hook can post its input. */
  localAgents?(own: SyncHandler): LocalAgents;
  /** PEM text. */
  tls?: { cert: string | Buffer; key: string | Buffer };
  /** Asks for decisions and reads reports. Without it, anyone on this machine may ask. */
  agentToken?: string;
  /** Also approves, releases and acknowledges. */
  operatorToken: string;
  /** Takes no HTTP caller for one on this machine, as suits a gateway behind a load balancer. */
  remoteOnly?: boolean;
  /** Opens every route to anyone on this machine. */
  noAuth?: boolean;
  /** Host names to answer to, beside `localhost` and addresses. */
  allowedHosts?: readonly string[];
  /** By default they are open on loopback, and need a token elsewhere and through a proxy. */
  metrics?: "open" | "token" | "off";
  /** For each listener; 4096 by default. Past it, the connection that has been idle longest is closed. */
  maxConnections?: number;
  /** How long a request's headers, or a begun frame, may take to arrive; 10 s by default. */
  arrivalTimeoutMs?: number;
  /** How long `close` reports "not ready" while still serving, for a load balancer to notice. */
  drainDelayMs?: number;
  /** The home of agents on this machine that name none. */
  home?: string;
  /** Where `/ahp/check` judges a call that names no directory. */
  cwd?: string;
  version?: string;
  onWarning?(message: string): void;
}

export interface Server {
  /** Where clients on this machine reach it. */
  url: string;
  port: number;
  /** Answers held calls, finishes the requests under way, then closes. It closes the supervisor too. */
  close(): Promise<void>;
}

export interface SocketServer extends Pick<Server, "close"> {
  /** How long nobody has asked or watched. */
  idleMs(): number;
  /** False once the socket's file has been removed or replaced. */
  isReachable(): boolean;
}
