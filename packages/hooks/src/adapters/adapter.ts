import type { Fields } from "@clawsentry/ahp/wire";

/** What a hook process knows beside its input. */
export interface HookFacts {
  home: string;
  /** The hook's own working directory, for a payload that names none. */
  cwd?: string;
  /** What its environment says about where commands land. */
  env?: Record<string, string>;
  /** The project that the client says it was started in. */
  projectDir?: string;
  /** Whether Codex itself started the hook, which it does in the session's project. */
  underCodex?: boolean;
  /** Claude Code's `CLAUDE_CODE_ENTRYPOINT`. */
  entrypoint?: string;
  /** Whether the client was told that it runs in CI. */
  ci?: boolean;
  /** Nobody watches its terminal: questions go to an operator, or are denied. */
  unattended?: "operator" | "deny";
  /** What the adapter's `ask.showsPrompts` said in the hook's own process. */
  showsPrompts?: boolean;
}

/** How one coding agent's hooks speak. Each reply is the one JSON object to print. */
export interface Adapter {
  name: string;
  /** Brings a payload into the shape that Claude Code sends, where it differs. */
  translate?(payload: Fields): Fields;
  denyCall(message: string): Fields;
  denyPrompt?(message: string): Fields;
  /** The client's own prompt. `available` is false when nobody would see it. */
  ask?: {
    /** Looks at the process that started this one, for a client that does not tell its hooks its mode. */
    showsPrompts?(): boolean;
    available(payload: Fields, around: HookFacts): boolean;
    reply(message: string): Fields;
  };
  /** Runs another input in place of the call's own, where that needs no `allow`. */
  change?(input: Fields): Fields;
  /** After a call: adds text to what the agent reads next. */
  note?(text: string, payload: Fields): Fields;
  /** Printed for no objection by a client that takes silence for a failure. */
  nothing?: Fields;
}

export function preToolUse(fields: Fields): Fields {
  return { hookSpecificOutput: { hookEventName: "PreToolUse", ...fields } };
}

export const additionalContext: Adapter["note"] = (text, { hook_event_name: hookEventName }) => ({
  hookSpecificOutput: { hookEventName, additionalContext: text },
});

export const permission = (decision: "deny" | "ask", message: string) => ({
  permissionDecision: decision,
  permissionDecisionReason: message,
});
