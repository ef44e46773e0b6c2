import { randomCode } from "../common/codes.js";
import type { Button } from "../contract.js";
import type { Approval, Choice } from "./source.js";

const MAX_CALL_CHARS = 6000;
const MAX_FIELD_CHARS = 600;
const MAX_EFFECTS = 8;
const HALF_PAIR = /\p{Cs}$/u;

const CHOICES = [
  { word: "allow", decision: "allow-once", label: "Allow once", emoji: "✅" },
  { word: "session", decision: "allow-session", label: "Allow for the session", emoji: "🔁" },
  { word: "always", decision: "allow-always", label: "Always, in this project", emoji: "📌" },
  { word: "deny", decision: "deny", label: "Deny", emoji: "❌" },
] as const;

const OUTCOMES = {
  "allow-once": "Allowed once",
  "allow-session": "Allowed for the session",
  "allow-always": "Always allowed in this project",
  modify: "Allowed with changes",
  deny: "Denied",
};

/** Letters and digits alternate, so that no word is taken for a code. */
export const newCode = (): string => randomCode("A9A9A9");
const ANSWER = /^[/"“`]?(allow|approve|session|always|deny)\s+((?:[a-z]\d){3})\b[\s.。,:!"”`-]*(.*)$/i;

export const concealCodes = (text: string, isOurs: (code: string) => boolean): string =>
  text.replace(/(?<![a-z\d])(?:[a-zａ-ｚ][\d０-９]){3}/gi, (word) =>
    isOurs(word.normalize("NFKC").toUpperCase()) ? "[code]" : word,
  );

export interface TypedAnswer {
  decision: Choice;
  code: string;
  /** The words after the code. */
  rest: string;
}

/** Only the first line counts: in an email the rest quotes our own message, with every choice in it. */
export function readAnswer(text: string): TypedAnswer | undefined {
  const line = text.trim().split(/[\r\n]/, 1)[0] ?? "";
  // Chinese keyboards type full-width letters.
  const [, word, code, rest = ""] = ANSWER.exec(line.slice(0, 500).normalize("NFKC")) ?? [];
  if (!word || !code) return undefined;
  const decision = CHOICES.find((choice) => choice.word === word.toLowerCase())?.decision ?? "allow-once";
  return { decision, code: code.toUpperCase(), rest: rest.trim() };
}

export const buttonsFor = (code: string, { always }: Approval): Button[] =>
  CHOICES.filter(({ word }) => always || word !== "always").map(({ word, label, emoji }) => ({
    label,
    emoji,
    reply: `${word} ${code}`,
  }));

/** Spells out what would hide or reorder text, and backticks that would end its code block. */
const spelt = (text: string) =>
  text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]|(?<=``)`/gu, (character) => {
    return `\\u{${character.codePointAt(0)?.toString(16)}}`;
  });

function field(text: string): string {
  const line = text.replace(/\s+/g, " ");
  return spelt(
    line.length > MAX_FIELD_CHARS ? `${line.slice(0, MAX_FIELD_CHARS).replace(HALF_PAIR, "")}…` : line,
  );
}

/** The main argument alone would hide, say, what is written to a file, or on which host a command runs. */
function callText({ command, input }: Approval): string {
  if (typeof input !== "object" || input === null) return command;
  const { command: line, ...others } = input as Record<string, unknown>;
  if (typeof line !== "string") return JSON.stringify(input, null, 1);
  return Object.keys(others).length > 0 ? `${line}\n\n${JSON.stringify(others, null, 1)}` : line;
}

function callLines(approval: Approval): string[] {
  const call = callText(approval).trim() || "(no arguments)";
  const lines = ["```", spelt(call.slice(0, MAX_CALL_CHARS).replace(HALF_PAIR, "")), "```"];
  if (approval.truncated || call.length > MAX_CALL_CHARS) {
    lines.push("This is only the start of the call. Read the rest in the dashboard before you allow it.");
  }
  return lines;
}

export const promptLine = (code: string): string =>
  `Reply "allow ${code}" (once), "session ${code}" (for the session) or "deny ${code}".`;

function alwaysLines({ always }: Approval, code: string): string[] {
  if (!always) return [];
  return [
    `"always ${code}" frees this in ${field(always.project)}, in every session:`,
    ...always.frees.map((free) => `- ${field(free)}`),
  ];
}

export function requestText(approval: Approval, code: string): string {
  const { effects } = approval;
  const more = effects.length > MAX_EFFECTS ? [`${effects.length - MAX_EFFECTS} more`] : [];
  const facts = {
    Why: approval.reason,
    Effects: [...effects.slice(0, MAX_EFFECTS), ...more].join("; "),
    Safer: approval.safer,
    Folder: approval.cwd,
    "Asked by": approval.principal ?? approval.source_framework,
    Session: approval.session_id,
  };
  return [
    `Approval needed: ${field(approval.tool_name ?? "a call")} (${approval.risk_level} risk)`,
    ...callLines(approval),
    ...Object.entries(facts).flatMap(([name, value]) => (value ? [`${name}: ${field(value)}`] : [])),
    ...alwaysLines(approval, code),
    promptLine(code),
  ].join("\n");
}

export function outcomeLine(approval: Approval | undefined): string {
  if (approval?.approval_state === "timeout") return "Denied: nobody answered in time.";
  if (!approval?.resolved_decision) return "This is no longer open.";
  return `${OUTCOMES[approval.resolved_decision]} by ${field(approval.resolved_by ?? "an operator")}.`;
}
