import type { Json } from "../state.js";

/** What a person said about a deferred call. */
export interface Grant {
  scope: "once" | "session" | "always";
  by: string;
  /** A lasting grant's own id. */
  id?: string;
  approvalId?: string;
  /** It was given by one of the team's operators. */
  byOperator?: boolean;
  /** Run this input in place of the call's own. It is judged too. */
  input?: Json;
}
