import { existsSync, mkdirSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Parts } from "../parts.js";
import { inboxOf } from "../places.js";
import { setGoal } from "../tools/goals.js";
import type { Origin } from "../types.js";
import { isPrivateFrom } from "./origin.js";

/** Moves the files that were sent until `last` to a folder that no chat can read, where they age as others do. */
function setFilesAside(folder: string, last: number): void {
  const aside = `${folder}-earlier`;
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (statSync(join(folder, name)).mtimeMs > last) continue;
    mkdirSync(aside, { recursive: true, mode: 0o700 });
    renameSync(join(folder, name), join(aside, name));
  }
}

/** Readies a session for its speaker. A direct chat that others have joined starts afresh. */
export async function enter({ agent, goals, speakers, setup }: Parts, origin: Origin): Promise<void> {
  const { sessionKey } = origin;
  const known = speakers.of(sessionKey);
  if (known && isPrivateFrom(known, origin)) {
    const session = (await agent.sessions(sessionKey)).find(({ key }) => key === sessionKey);
    setFilesAside(inboxOf(setup.workspace, sessionKey), session?.updatedAt ?? 0);
    await agent.reset(sessionKey);
    await setGoal(goals, sessionKey);
  }
  speakers.note(origin);
}

/** Whether what was said at `origin` was said in a direct chat that others read now. */
export function othersJoined(origin: Origin, { speakers }: Pick<Parts, "speakers">): boolean {
  return isPrivateFrom(origin, speakers.of(origin.sessionKey) ?? origin);
}
