import type { GrantView } from "@clawsentry/supervisor";
import { type Look, labelled, visible } from "../terminal/text.js";
import { ago, duration } from "./approval.js";

function usesOf({ uses, last_used_at }: GrantView, now: number): string {
  if (!last_used_at) return "never";
  return `${uses === 1 ? "once" : `${uses} times`}, last ${ago(last_used_at, now)}`;
}

export function renderGrant(grant: GrantView, look: Look, now = Date.now()): string {
  const { id, command, project, frees, by, created_at, expires_at } = grant;
  return [
    `${look.paint("bold", visible(id))}  ${visible(command)}`,
    ...labelled(look, [
      ["Frees", frees],
      ["Project", project],
      ["Given", `by ${by}, ${ago(created_at, now)} (${created_at.slice(0, 10)})`],
      ["Ends", expires_at ? `in ${duration((Date.parse(expires_at) - now) / 1000)}` : "when it is revoked"],
      ["Used", usesOf(grant, now)],
    ]),
  ].join("\n");
}
