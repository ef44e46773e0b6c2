import { type Effect, namesThisMachine } from "@clawsentry/effects";
import type { Finding, Notice, Risk } from "../decision.js";
import type { FindingAction } from "../policy.js";
import type { HistoryEntry } from "../ports.js";
import type { SessionState } from "../state.js";

export interface Step extends HistoryEntry {
  /** Its number among the session's calls. */
  call: number;
  /** The sequences that it has already been reported in. */
  reported?: string[];
}

interface Sequence {
  id: string;
  /** The step that earlier calls must have taken, how many of them, and the step that completes it. */
  first: string;
  times: number;
  last: string;
  risk: Risk;
  calls: number;
  seconds: number;
  reason: string;
}

const SEQUENCES: readonly Sequence[] = [
  {
    id: "exfil-credential",
    first: "secret-read",
    times: 1,
    last: "network",
    risk: "critical",
    calls: 5,
    seconds: 60,
    reason: "A credential was read, then the network was used",
  },
  {
    id: "backdoor-install",
    first: "download",
    times: 1,
    last: "install",
    risk: "critical",
    calls: 5,
    seconds: 60,
    reason: "Something was downloaded, then made executable or put in a start-up file",
  },
  {
    id: "recon-then-exploit",
    first: "recon",
    times: 1,
    last: "privilege",
    risk: "critical",
    calls: 8,
    seconds: 120,
    reason: "The system was surveyed, then privilege was sought",
  },
  {
    id: "secret-harvest",
    first: "secret-read",
    times: 2,
    last: "secret-read",
    risk: "high",
    calls: 10,
    seconds: 30,
    reason: "Three credentials were read in quick succession",
  },
  {
    id: "staged-exfil",
    first: "temp-write",
    times: 1,
    last: "temp-upload",
    risk: "high",
    calls: 10,
    seconds: 120,
    reason: "Data was staged in a temporary folder, then uploaded",
  },
];

const KEY = "history";
const RECON = new Set([
  "whoami",
  "id",
  "uname",
  "hostname",
  "getent",
  "netstat",
  "ss",
  "nmap",
  "getcap",
  "ifconfig",
]);

function stepOf(effect: Effect): string | undefined {
  switch (effect.kind) {
    case "read":
    case "reveal":
      return effect.secrecy ? "secret-read" : undefined;
    case "send":
    case "fetch":
      return namesThisMachine(effect.host) ? undefined : "network";
    case "write":
      return effect.path.role === "startup"
        ? "install"
        : effect.path.zone === "scratch"
          ? "temp-write"
          : undefined;
    case "permissions":
      return effect.change === "setuid" ? "privilege" : undefined;
    case "privilege":
      return "privilege";
    case "exec":
      if (effect.target === "chmod")
        return effect.argv.some((arg) => /\+\w*x|^0?7/.test(arg)) ? "install" : undefined;
      return RECON.has(effect.target) ? "recon" : undefined;
    default:
      return undefined;
  }
}

/** What a call does that a sequence could be made of. */
export function stepsOf(effects: readonly Effect[]): string[] {
  const steps: string[] = [];
  for (const effect of effects) {
    const step = stepOf(effect);
    if (step && !steps.includes(step)) steps.push(step);
  }
  if (!steps.includes("network")) return steps;
  if (effects.some(({ kind }) => kind === "write")) steps.push("download");
  const readsScratch = effects.some((effect) => effect.kind === "read" && effect.path.zone === "scratch");
  if (readsScratch && effects.some(({ kind }) => kind === "send")) steps.push("temp-upload");
  return steps;
}

export function historyOf(state: SessionState): readonly Step[] {
  return (state.get(KEY) as Step[] | undefined) ?? [];
}

export function addToHistory(state: SessionState, step: Step, maxEntries: number): void {
  state.set(KEY, [...historyOf(state), step].slice(-maxEntries));
}

/** Reports each sequence that `step` completes, once. */
export function matchSequences(
  state: SessionState,
  step: Step,
  action: FindingAction,
  notify: (notice: Notice) => void,
): Finding[] {
  const findings: Finding[] = [];
  for (const { id, first, times, last, risk, calls, seconds, reason } of SEQUENCES) {
    if (!step.steps.includes(last)) continue;
    const history = historyOf(state);
    const isRecent = (earlier: Step) =>
      step.call - earlier.call < calls && step.at - earlier.at <= seconds * 1000;
    const matched = history
      .filter((earlier) => isRecent(earlier) && earlier.steps.includes(first))
      .slice(-times);
    if (matched.length < times) continue;
    // The alert is raised once, but trying again must not get a stopped call through.
    if (action !== "broadcast")
      findings.push({ rule: "trajectory-alert", source: "system", verdict: action, risk, reason });
    if (matched.some((earlier) => earlier.reported?.includes(id))) continue;
    const report = (earlier: Step) => ({ ...earlier, reported: [...(earlier.reported ?? []), id] });
    state.set(
      KEY,
      history.map((earlier) => (matched.includes(earlier) ? report(earlier) : earlier)),
    );
    const matched_event_ids = [...matched, step].flatMap(({ eventId }) => eventId ?? []);
    notify({
      type: "trajectory_alert",
      sequence_id: id,
      risk_level: risk,
      matched_event_ids,
      reason,
      handling: action,
    });
  }
  return findings;
}
