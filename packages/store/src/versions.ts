/**
 * A shared session's version counts its changes in the low bits. The high bits are drawn when it is first
 * written, so one that retention took and that began again never passes for what a gateway has cached.
 */
const CHANGES = 2 ** 24;
const BEGINNINGS = 2 ** 28;

export function versionAfter(version: number): number {
  return version === 0 ? Math.floor(1 + Math.random() * BEGINNINGS) * CHANGES : version + 1;
}

/** Whether the changes after version `since` are all that leads from it to `version`. */
export function followsFrom(version: number, since: number): boolean {
  return since === 0 || (version >= since && Math.floor(version / CHANGES) === Math.floor(since / CHANGES));
}
