import type { HookFacts } from "../adapters/adapter.js";

/** What a client tells the judge of itself, as `params.introduction` of each request on the socket. */
export interface Introduction {
  /** When the client's copy of ClawSentry was installed. An older resident judge makes way for it. */
  installedAt: number;
  home: string;
  envFile?: string;
  /** The settings that its calls are judged under, as they were typed. */
  variables: Record<string, string>;
  /** From a hook whose later events in this session may be posted to `path` as they are. */
  hook?: { path: string; around: HookFacts; launch?: string; startedAt: number };
}

/** What the Node client adds to input that it posts. curl adds nothing. */
export interface PostedFacts {
  /** How the client was started. The judge answers only if the session was introduced under the same. */
  launch?: string;
  deadlineMs?: number;
}

/** The JSON-RPC error of a resident judge that is leaving, or that keeps another database than the client's. */
export const DECLINED = -32001;

/** What a judge puts before the text that a hook is to print, so that nothing else passes for its answer. */
export const REPLY_MARK = "clawsentry:";

/** Leaves time to deny before the client's own timeout, after which most clients run the call. */
export const HOOK_DEADLINE_MS = 20_000;

/** Two entries with different env files may serve one session, so the file is part of the path. */
export function hookPath(framework: string, envFile: string | undefined): string {
  return `/hook/${framework}${envFile ? `?${encodeURIComponent(envFile)}` : ""}`;
}
