import type { MachineView, MemberView } from "@clawsentry/supervisor";
import { memberNameSchema } from "@clawsentry/supervisor/wire";
import * as v from "valibot";
import { ago } from "../operator/approval.js";
import { type Look, table } from "../terminal/text.js";
import { UsageError } from "../usage-error.js";

export function memberName(typed: string): string {
  const parsed = v.safeParse(memberNameSchema, typed);
  if (!parsed.success) throw new UsageError(parsed.issues[0].message);
  return parsed.output;
}

function machineCells({
  machine,
  connected,
  left,
  last_seen_at,
  version,
  policy,
  hooks,
  agents,
}: MachineView) {
  const off = agents.filter(({ on }) => !on).map(({ agent }) => agent);
  const seen = left ? "left" : connected ? "connected" : last_seen_at ? ago(last_seen_at) : "never";
  return [machine, seen, version, policy, off.length > 0 ? `off: ${off.join(", ")}` : hooks];
}

export function renderMembers(members: readonly MemberView[], look: Look): string {
  if (members.length === 0) return "Nobody has been invited. Run: clawsentry team invite NAME";
  const rows = members.flatMap(({ name, role, revoked_at, machines }) => {
    const person = [name, revoked_at ? `${role}, revoked` : role];
    if (machines.length === 0) return [[...person, "", role === "member" ? "never" : "", "", "", ""]];
    return machines.map((machine) => [...person, ...machineCells(machine)]);
  });
  return table(look, ["NAME", "ROLE", "MACHINE", "SEEN", "VERSION", "POLICY", "HOOKS"], rows).join("\n");
}
