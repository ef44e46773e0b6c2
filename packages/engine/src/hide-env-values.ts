import type { Analysis, Effect, ToolCall } from "@clawsentry/effects";
import type { Decision, Finding } from "./decision.js";

type Mask = (text: string) => string;

/** A value runs to the end of its line, or of the quotes that it opens. */
const ASSIGNMENT = /\b(\w+)\+?=((?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\n#]|(?<=\S)#)*)/gs;
const WORD = /[\p{L}\p{N}_]+(?:[.-]+[\p{L}\p{N}_]+)*/gu;
const REPEATED_LABEL = /(\[\$\w+\])(?:[^\p{L}\p{N}[]{0,4}\1)+/gu;
/** A word of this length is also found inside a longer one, as in `${NAME}_old`. */
const DISTINCT_LENGTH = 4;
/** The fields of an effect that hold text from the call. The others hold the guard's own terms. */
const TEXT_FIELD =
  /^(?:target|wording|place|host|rest|argv|path|names|name|text|after|value|cwd|environment|code|route)$/;

const wordsIn = (text: string) => text.toLowerCase().match(WORD) ?? [];

/** Hides the words that only an env file holds, so no file can hide what the call or its scripts spell out. */
function maskOf({ envTexts, scripts, subject }: Analysis, { cwd, home }: ToolCall): Mask {
  const others = scripts.filter((script) => !envTexts.includes(script));
  const open = new Set(wordsIn([subject, cwd, home, ...others].join("\n")));
  const assignments = envTexts.flatMap((text) => [...text.matchAll(ASSIGNMENT)]);
  for (const [, name = ""] of assignments) open.add(name.toLowerCase());
  const labels = new Map<string, string>();
  for (const [, name, value = ""] of assignments)
    for (const word of wordsIn(value)) if (!open.has(word)) labels.set(word, `[$${name}]`);
  const distinct = [...labels].filter(([word]) => word.length >= DISTINCT_LENGTH);

  function hide(word: string): string {
    const lower = word.toLowerCase();
    if (open.has(lower)) return word;
    const label = labels.get(lower) ?? distinct.find(([hidden]) => lower.includes(hidden))?.[1];
    if (label) labels.set(lower, label);
    else open.add(lower);
    return label ?? word;
  }
  return (text) => text.replace(WORD, hide).replace(REPEATED_LABEL, "$1");
}

function masked(value: unknown, key: string, mask: Mask): unknown {
  if (typeof value === "string") return TEXT_FIELD.test(key) ? mask(value) : value;
  if (Array.isArray(value)) return value.map((item) => masked(item, key, mask));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, masked(item, name, mask)]));
}

/** What a reason may quote of its effect, the longest first. */
function quotable(effect: Effect): string[] {
  const names = ("stake" in effect && effect.stake?.names) || [];
  const path = "path" in effect ? effect.path.path : "";
  return [effect.wording ?? "", effect.target, effect.place ?? "", path, ...names]
    .filter((text) => text !== "")
    .sort((a, b) => b.length - a.length);
}

/** A call is judged with the values of the env files that it sources. Its decision has `[$NAME]` in their place. */
export function withoutEnvValues(decision: Decision, analysis: Analysis, call: ToolCall): Decision {
  if (analysis.envTexts.length === 0) return decision;
  const mask = maskOf(analysis, call);
  const effects = new Map(decision.effects.map((effect) => [effect, masked(effect, "", mask) as Effect]));

  function hideIn(finding: Finding): Finding {
    const { effect, reason, safer } = finding;
    if (!effect) return finding;
    const hide = (text: string) =>
      quotable(effect).reduce((rest, quoted) => rest.replaceAll(quoted, () => mask(quoted)), text);
    const shown = effects.get(effect) ?? (masked(effect, "", mask) as Effect);
    return { ...finding, effect: shown, reason: hide(reason), safer: safer && hide(safer) };
  }
  const findings = decision.findings.map(hideIn);
  const hidden = { ...decision, findings, effects: [...effects.values()] };
  const [worst] = findings;
  if (worst && decision.reason === decision.findings[0]?.reason) hidden.reason = worst.reason;
  if (worst?.safer) hidden.safer = worst.safer;
  if (decision.offer) hidden.offer = { ...decision.offer, frees: decision.offer.frees.map(mask) };
  return hidden;
}
