export type Choice = "allow-once" | "allow-session" | "allow-always" | "deny";

/** What the relay shows of an approval. All of its text is already redacted. */
export interface Approval {
  approval_id: string;
  approval_state: "pending" | "resolved" | "timeout";
  session_id: string;
  tool_name: string | null;
  command: string;
  input: unknown;
  reason: string;
  risk_level: string;
  effects: readonly string[];
  expires_at: string;
  safer?: string;
  cwd?: string;
  principal?: string;
  source_framework?: string | null;
  always?: { project: string; frees: readonly string[] };
  truncated?: boolean;
  resolved_decision?: Choice | "modify";
  resolved_by?: string;
}

/** The part of a `Supervisor` that the relay needs. */
export interface ApprovalSource {
  approvals(): Promise<Approval[]>;
  approval(id: string): Promise<Approval | undefined>;
  resolve(
    id: string,
    answer: { decision: Choice; by: string; reason?: string },
  ): Promise<{ status: string; error?: string }>;
  attachOperator(): () => void;
  subscribe(options: { types: string[]; replay: number; signal: AbortSignal }): AsyncIterable<unknown>;
}
