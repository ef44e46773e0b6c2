import type { Stake } from "../effect.js";

/** False only where the disk shows that nothing would be lost. */
export function isAtStake({ stake }: { stake?: Stake }): boolean {
  return !stake || stake.files + stake.folders + stake.commits > 0;
}

/** `toLocaleString` would load 7 MB of locale data into the resident judge. */
const withCommas = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");

const counted = (count: number | undefined, noun: string): string[] =>
  count ? [`${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`] : [];

/** Such as `3 files, 214 lines that are in no commit: a.ts, b.ts, c.ts`. `commit` is what to call one. */
export function describeStake(
  { files, folders, commits, lines, names }: Stake,
  commit = "unmerged commit",
): string {
  const more = files + folders + commits - names.length;
  const list =
    (commits > 0 ? names.map((name) => `"${name}"`) : names).join(", ") +
    (more > 0 ? ` and ${more} more` : "");
  if (commits > 0) return `${counted(commits, commit)}: ${list}`;
  const amounts = [...counted(files, "file"), ...counted(folders, "folder"), ...counted(lines, "line")];
  const isOne = lines ? lines === 1 : files + folders === 1;
  return `${amounts.join(", ")} ${lines ? `that ${isOne ? "is" : "are"}` : "with work that is"} in no commit: ${list}`;
}
