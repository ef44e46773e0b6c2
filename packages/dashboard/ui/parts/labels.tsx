import type { CallView, DecisionView } from "@clawsentry/supervisor/wire";
import { Link } from "wouter-preact";
import { outcomeOf } from "../approvals/outcome.js";
import { withQuery } from "../gateway/request.js";
import { reveal } from "./invisible.js";
import { Text } from "./text.js";

type Verdict = CallView["decision"];
type Risk = CallView["risk_level"];

export const VERDICTS: Record<Verdict, string> = {
  allow: "Allow",
  defer: "Defer",
  block: "Block",
  modify: "Modify",
};

export const RISKS: Record<Risk, string> = {
  low: "Low",
  medium: "Medium",
  high: "High",
  critical: "Critical",
};

export const higherRisk = (one: Risk, other: Risk = "low") =>
  Object.keys(RISKS).indexOf(other) > Object.keys(RISKS).indexOf(one) ? other : one;

export const count = (value = 0) => value.toLocaleString();

export function VerdictLabel({ verdict }: { verdict: Verdict }) {
  return <span class={`verdict ${verdict}`}>{VERDICTS[verdict]}</span>;
}

/** A call's verdict, or for a deferred one what has become of it. */
export function CallVerdict({ call: { decision, approval } }: { call: DecisionView }) {
  const outcome = decision === "defer" && approval && outcomeOf(approval);
  return outcome ? (
    <span class={`verdict ${outcome.style}`}>{outcome.word}</span>
  ) : (
    <VerdictLabel verdict={decision} />
  );
}

export function RiskLabel({ risk }: { risk: Risk }) {
  return <span class={`risk ${risk}`}>{RISKS[risk]}</span>;
}

/** An agent picks its session's id. One that a path would mangle, such as `..`, goes in the query. */
export const sessionPage = (id: string, call?: string) =>
  /^\w[\w.:@-]*$/.test(id) ? withQuery(`/sessions/${id}`, { call }) : withQuery("/sessions/-", { id, call });

/** With `call`, an event's id, the page opens on that call. */
export function SessionLink({ id, call }: { id: string; call?: string }) {
  return (
    <Link class="session-link" href={sessionPage(id, call)} title={reveal(id)}>
      <Text>{id}</Text>
    </Link>
  );
}
