import type { StreamEvent } from "@clawsentry/supervisor";
import { type Look, paintVerdict, shorten, visible } from "../terminal/text.js";

export interface FeedStyle {
  /** Every event, with whole commands, sessions and effects. */
  verbose?: boolean;
  /** One line for each event. */
  compact?: boolean;
  /** Symbols beside the verdicts. */
  emoji?: boolean;
}

const SYMBOLS = { allow: "✓", defer: "?", block: "✗", modify: "✎" };
const INDENT = " ".repeat(10);

type Other = Exclude<StreamEvent, { type: "decision" }>;
type Notice = [label: string, text: string];

const NOTICES: { [Type in Other["type"]]: (event: StreamEvent<Type>) => Notice } = {
  defer_pending: (event) => ["WAITING", `to allow it: clawsentry approve ${event.approval_id}`],
  defer_resolved: (event) => [
    "ANSWER",
    `${event.approval_id}: ${event.resolved_decision} by ${event.resolved_by}. ${event.resolved_reason}`,
  ],
  alert: (event) => ["ALERT", `${event.severity} in session ${event.session_id}: ${event.message}`],
  alert_acknowledged: (event) => ["ALERT", `${event.alert_id} acknowledged by ${event.acknowledged_by}`],
  alert_reopened: (event) => ["ALERT", `${event.alert_id} is open again`],
  session_start: (event) => [
    "SESSION",
    `${event.session_id} began (${event.source_framework ?? "unknown agent"})`,
  ],
  session_risk_change: (event) => ["SESSION", `${event.session_id} is now at ${event.current_risk} risk`],
  session_enforcement_change: (event) => [
    "SESSION",
    `${event.session_id} is ${event.state}${event.state === "enforced" ? `: each call gets ${event.action}` : ""}`,
  ],
  post_action_finding: (event) => [
    "OUTPUT",
    `${event.patterns_matched.join(", ")} in what session ${event.session_id} read (${event.tier})`,
  ],
  trajectory_alert: (event) => [
    "SEQUENCE",
    `${event.sequence_id} in session ${event.session_id}: ${event.reason}`,
  ],
  budget_exhausted: (event) => ["BUDGET", `today's tokens for ${event.provider} are spent`],
  gap: (event) => ["GAP", event.reason],
};

export const EVENT_TYPES = ["decision", ...Object.keys(NOTICES)];

/** Whether a person should look at it. */
export function isPriority(event: StreamEvent): boolean {
  if (event.type === "decision") return event.decision !== "allow" || event.shadowed !== undefined;
  return event.type !== "session_start" && event.type !== "alert_acknowledged";
}

/** It says little that the lines around it do not. */
export function isRoutine(event: StreamEvent): boolean {
  if (event.type === "decision") return event.event_type !== "pre_action" && !isPriority(event);
  if (event.type === "session_enforcement_change") return event.state === "quarantine_released";
  return event.type === "session_risk_change";
}

function renderDecision(event: StreamEvent<"decision">, look: Look, style: FeedStyle): string[] {
  const label = `${style.emoji ? `${SYMBOLS[event.decision]} ` : ""}${event.decision.toUpperCase()}`.padEnd(
    8,
  );
  const tool = shorten(visible(event.tool_name ?? event.event_type), 40);
  const room = Math.max(40, look.width - 32 - tool.length);
  const command = style.verbose
    ? visible(event.command)
    : shorten(visible(event.command.slice(0, room + 1)), room);
  const head = `${paintVerdict(look, event.decision, label)}  ${event.risk_level.padEnd(8)}  ${tool}  ${command}`;
  if (style.compact) return [head];
  const details = [
    event.shadowed && `Shadow mode: this would have been a ${event.shadowed}.`,
    (isPriority(event) || style.verbose) && event.reason,
    event.grant && `Granted by ${event.grant.by}.`,
    event.checkpoint && `Saved first, as checkpoint ${event.checkpoint}.`,
    ...(style.verbose ? [...event.effects, event.safer && `Safer: ${event.safer}`] : []),
    style.verbose && [`session ${event.session_id}`, event.actual_tier, ...event.rules].join(", "),
  ];
  return [head, ...details.flatMap((text) => (text ? [INDENT + look.paint("dim", visible(text))] : []))];
}

export function renderEvent(event: StreamEvent, look: Look, style: FeedStyle): string {
  const time = look.paint("dim", new Date(event.timestamp).toTimeString().slice(0, 8));
  if (event.type === "decision") return `${time}  ${renderDecision(event, look, style).join("\n")}`;
  // A newer gateway may send types that this version has never heard of.
  const describe = NOTICES[event.type] as ((event: Other) => Notice) | undefined;
  const [label, text] = describe?.(event) ?? ["EVENT", event.type];
  const painted = look.paint(isPriority(event) ? "magenta" : "dim", label.padEnd(8));
  return `${time}  ${painted}  ${style.verbose ? visible(text) : shorten(visible(text), Math.max(80, look.width - 20))}`;
}
