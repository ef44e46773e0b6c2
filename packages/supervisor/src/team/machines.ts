// What the gateway knows of each member's machines. Each has a session of its own, so that none waits for another.
import type { Context } from "../context.js";
import { iso } from "../record/views.js";
import type { Cursor, MachineView, MemberReport } from "../wire/index.js";

export const MACHINE_KEY = "machine";
const SOURCES_KEY = "sources";
/** CI jobs are each a new machine. */
const MAX_LISTED = 20;
const CONNECTED_MS = 60_000;
const SILENT_MS = 3 * 86_400_000;

export interface Machine extends Pick<MemberReport, "machine" | "version" | "policy" | "hooks" | "left"> {
  cursor: Cursor | null;
  joinedAt: number;
  seenAt: number;
  lastCallAt?: number;
  projects: string[];
}

const memberSession = (member: string) => `clawsentry:member:${member}`;
export const machineSession = (member: string, source: string) => `${memberSession(member)}/${source}`;

/** Puts a machine first among those that are shown for its member. */
export function listMachine({ store }: Context, member: string, source: string): Promise<void> {
  return store.transact(memberSession(member), ({ state }) => {
    const sources = (state.get(SOURCES_KEY) ?? []) as string[];
    if (sources[0] !== source)
      state.set(SOURCES_KEY, [source, ...sources.filter((other) => other !== source)].slice(0, MAX_LISTED));
  });
}

function viewOf(machine: Machine, policy: string | undefined, now: number): MachineView {
  const { hooks = [], seenAt, lastCallAt, left = false } = machine;
  const isOff = left || (machine.hooks !== undefined && (hooks.length === 0 || hooks.some(({ on }) => !on)));
  return {
    machine: machine.machine,
    connected: !left && now - seenAt < CONNECTED_MS,
    left,
    last_seen_at: iso(seenAt),
    last_call_at: lastCallAt ? iso(lastCallAt) : null,
    version: machine.version,
    policy: machine.policy === null ? "none" : machine.policy === policy ? "current" : "outdated",
    hooks: isOff ? "off" : now - (lastCallAt ?? machine.joinedAt) > SILENT_MS ? "silent" : "on",
    agents: hooks,
    projects: machine.projects,
  };
}

export async function machinesOf({ store, now }: Context, members: string[], policy: string | undefined) {
  const lists = await store.stateOf(members.map(memberSession));
  const views = new Map<string, MachineView[]>();
  for (const member of members) {
    const sources = (lists.get(memberSession(member))?.get(SOURCES_KEY) ?? []) as string[];
    const states =
      sources.length > 0 ? await store.stateOf(sources.map((source) => machineSession(member, source))) : [];
    const machines = [...states.values()].flatMap(
      (state) => (state as Map<string, Machine>).get(MACHINE_KEY) ?? [],
    );
    // A machine that has joined again, or has a new database, is another source under the same name.
    const latest = machines
      .sort((a, b) => b.seenAt - a.seenAt)
      .filter(({ machine }, index, all) => all.findIndex((other) => other.machine === machine) === index);
    views.set(
      member,
      latest.map((machine) => viewOf(machine, policy, now())),
    );
  }
  return views;
}
