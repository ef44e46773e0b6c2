import { isObject } from "@clawsentry/common";
import type { ApprovalView } from "@clawsentry/supervisor";
import { markSpans } from "../terminal/mark.js";
import { type Look, labelled, stakeLines, visible } from "../terminal/text.js";

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;

export function duration(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? ["s", 1];
  return `${Math.max(0, Math.round(seconds / size))} ${unit}`;
}

export const ago = (time: string, now = Date.now()) => `${duration((now - Date.parse(time)) / 1000)} ago`;

/** Every field of the input that the command line does not already show. */
function restOfInput({ input, command }: ApprovalView, look: Look): string[] {
  const fields = isObject(input) ? Object.entries(input) : [["input", input] as const];
  return fields.flatMap(([name, value]) => {
    if (value === command || value == null) return [];
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return [look.paint("dim", `  ${visible(name)}:`), ...markSpans(look, text, [])];
  });
}

/** All that a person needs to answer: the whole call, and why it was stopped. */
export function renderApproval(approval: ApprovalView, look: Look, now = Date.now()): string {
  const left = duration((Date.parse(approval.expires_at) - now) / 1000);
  const title = look.paint(["yellow", "bold"], `APPROVAL ${visible(approval.approval_id)}`);
  return [
    `${title}  ${approval.risk_level} risk, ${left} left`,
    ...markSpans(look, approval.command, approval.spans),
    ...restOfInput(approval, look),
    ...labelled(look, [
      [
        "Cut",
        approval.truncated ? "The call is longer than what is kept, so this is not all of it." : undefined,
      ],
      ["Tool", approval.tool_name ?? undefined],
      ["In", approval.cwd],
      ["Session", [approval.session_id, approval.source_framework].filter(Boolean).join(", ")],
      ["For", approval.principal],
      ["Effects", approval.effects],
      ["Rule", approval.rules.join(", ")],
      ["At stake", stakeLines(approval.reason)],
      ["Safer", approval.safer],
      ["Always", approval.always?.frees.map((free) => `would free, in ${approval.always?.project}: ${free}`)],
    ]),
  ].join("\n");
}
