import { type Decision, describeEffect } from "@clawsentry/engine";
import { markSpans } from "../terminal/mark.js";
import { type Look, labelled, paintVerdict, stakeLines } from "../terminal/text.js";

const MAX_EFFECTS = 20;
const MEANINGS = {
  allow: "it would run",
  defer: "a person would be asked first",
  block: "it would be refused",
  modify: "another call would run in its place",
};

function effectsOf({ effects }: Decision): string[] {
  const described = [...new Set(effects.map(describeEffect))];
  const more = described.length - MAX_EFFECTS;
  return more > 0 ? [...described.slice(0, MAX_EFFECTS), `and ${more} more`] : described;
}

/** A decision for a person: the guilty text, its effects, the rule, what is at stake and the safer way. */
export function explain(decision: Decision, look: Look): string {
  const { verdict, findings, shadowed } = decision;
  const stopping = findings.filter((finding) => finding.verdict !== "allow");
  const spans = stopping.flatMap(({ effect }) => (effect ? [effect.span] : []));
  const effects = effectsOf(decision);
  const meaning = shadowed
    ? `it would run, but only because shadow mode lifts a ${shadowed}`
    : MEANINGS[verdict];
  return [
    `${paintVerdict(look, verdict)}  ${decision.risk} risk: ${meaning}`,
    "",
    ...markSpans(look, decision.subject, spans),
    "",
    ...labelled(look, [
      ["Effects", effects.length > 0 ? effects : "none"],
      ["Grant", decision.grant && decision.reason],
      ["Rule", [...new Set(decision.rules)].join(", ")],
      ["At stake", verdict === "allow" && !shadowed ? undefined : stakeLines(decision.reason)],
      [
        "Also",
        [...new Set(stopping.slice(1, 4).map(({ reason }) => reason))].filter((r) => r !== decision.reason),
      ],
      ["Safer", decision.safer],
    ]),
  ].join("\n");
}
