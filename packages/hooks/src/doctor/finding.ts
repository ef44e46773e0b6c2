import type { Client } from "../install/clients.js";
import type { Launch } from "../install/format.js";
import type { Machine } from "../install/plan.js";

export interface Finding {
  /** A client's name, or what else was checked. */
  subject: string;
  /** `fail`: calls can run unjudged, or all are refused. */
  status: "ok" | "warn" | "fail";
  message: string;
  fix?: string;
}

export type Remark = Omit<Finding, "subject">;

export interface Checkup extends Machine {
  /** The folder that the agent would be started in. */
  project: string;
  /** What `init` would write now. */
  launch: Launch;
  /** The same, in place of an entry that pins these settings. */
  launchKeeping?(variables: Record<string, string>): Launch;
  /** False only reads the settings. */
  runsHooks?: boolean;
}

/** A settings file that holds our entry. */
export interface Installation {
  client: Client;
  path: string;
  scope: "user" | "project" | "managed";
  command?: string;
  entry?: Record<string, unknown>;
  /** Whether it is exactly what `init` would write now. */
  current: boolean;
  /** The settings that it pins. */
  variables: Record<string, string>;
}

export const fail = (message: string, fix?: string): Remark => ({ status: "fail", message, fix });
export const warn = (message: string, fix?: string): Remark => ({ status: "warn", message, fix });
