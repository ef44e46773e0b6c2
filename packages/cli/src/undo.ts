import { isAbsolute, relative } from "node:path";
import type { Checkpoint, Coverage, Diff, Restored } from "@clawsentry/checkpoints";
import { isWithin } from "@clawsentry/common/files";
import { shellWord } from "@clawsentry/hooks/setup";
import { type Look, shorten, visible } from "./terminal/text.js";

const SHOWN_PATHS = 20;
const SHOWN_CHECKPOINTS = 40;
const LINE_COLORS = { "+": "green", "-": "red", "@": "cyan" } as const;

const timeOf = (at: number) => new Date(at).toLocaleString("sv");
const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const shown = (workspace: string, path: string) =>
  isWithin(path, workspace) ? relative(workspace, path) || "." : path;

const isOutsideGit = (path: string) => !/[\\/]\.git[\\/]/.test(path);

function some(lines: readonly string[], total = lines.length): string[] {
  const more = total - Math.min(lines.length, SHOWN_PATHS);
  return [...lines.slice(0, SHOWN_PATHS), ...(more > 0 ? [`and ${more} more`] : [])].map(
    (line) => `  ${line}`,
  );
}

/** A file tool's subject is only a path. */
function callOf({ cause, tool, workspace }: Checkpoint): string {
  const isPath = tool !== undefined && isAbsolute(cause) && !/bash|shell|exec/i.test(tool);
  return isPath ? `${tool} ${shown(workspace, cause)}` : tool?.startsWith("mcp") ? `${tool} ${cause}` : cause;
}

function changesOf({ changed, files, version, refs }: Checkpoint): string {
  if (refs && files === 0) return "commits saved";
  if (!changed) return files > 0 || version === 1 ? `${counted(files, "file")} saved` : "saved";
  const parts = Object.entries(changed).flatMap(([how, count]) => (count > 0 ? `${count} ${how}` : []));
  return parts.reverse().join(", ") || "no file changed";
}

/** Newest first, under a heading for each run of one session and each prompt. */
export function describeTimeline(look: Look, checkpoints: readonly Checkpoint[], all: boolean): string {
  const listed = all ? checkpoints : checkpoints.slice(0, SHOWN_CHECKPOINTS);
  const width = listed.reduce((most, each) => Math.max(most, changesOf(each).length), 0);
  const headingOf = ({ sessionId, kind, workspace }: Checkpoint) =>
    `${sessionId ? `Session ${sessionId}` : kind === "restore" ? "Restores" : "No session"}${all ? ` in ${workspace}` : ""}`;
  const lines = listed.flatMap((checkpoint, index) => {
    const { id, at, prompt, undoneBy } = checkpoint;
    const above = listed[index - 1];
    const isNew = !above || headingOf(above) !== headingOf(checkpoint);
    const start = `${timeOf(at)}  ${changesOf(checkpoint).padEnd(width)}`;
    const call = shorten(visible(callOf(checkpoint)), Math.max(40, look.width - start.length - 14));
    return [
      ...(isNew ? ["", look.paint("bold", visible(headingOf(checkpoint)))] : []),
      ...(prompt && (isNew || above.prompt !== prompt)
        ? [look.paint("dim", `> ${shorten(visible(prompt), look.width - 2)}`)]
        : []),
      `  ${look.paint("yellow", id)}  ${start}  ${call}${undoneBy ? look.paint("dim", "  (undone)") : ""}`,
    ];
  });
  const older = checkpoints.length - listed.length;
  return [
    ...lines.slice(1),
    ...(older > 0 ? ["", `--all also lists ${counted(older, "older checkpoint")}.`] : []),
    "",
    "See one: clawsentry undo show ID    Take it back: clawsentry undo ID [PATH...]",
  ].join("\n");
}

export function describeDiff(look: Look, { checkpoint, files, total, refs }: Diff): string {
  const { id, at, workspace } = checkpoint;
  const paint = (line: string) => {
    const color = LINE_COLORS[line[0] as keyof typeof LINE_COLORS];
    const text = line.split("\t").map(visible).join("\t");
    return color ? look.paint(color, text) : text;
  };
  const sections = files.flatMap(({ path, change, patch, note }) => [
    "",
    look.paint("bold", visible(`${change} ${shown(workspace, path)}`)) + (note ? ` (${visible(note)})` : ""),
    ...(patch?.split("\n").map(paint) ?? []),
  ]);
  return [
    visible(`Checkpoint ${id} in ${workspace}, ${timeOf(at)}, from before: ${callOf(checkpoint)}`),
    ...(total === 0 ? ["", "No file changed."] : sections),
    ...refs.map(({ kind, name, commit }) => visible(`deleted ${kind} ${name} (${commit.slice(0, 12)})`)),
    ...(total > files.length ? ["", `${counted(total - files.length, "more file")} changed.`] : []),
  ].join("\n");
}

function restoredLines(restored: Restored, session: string | undefined): string[] {
  const { checkpoint, paths, removed, newer, failed, displacedInto, refs, staged } = restored;
  const { id, workspace } = checkpoint;
  const what = session ? `session ${session}` : `checkpoint ${id}`;
  const before = session ? "before it" : `before: ${callOf(checkpoint)}`;
  const name = (path: string) => shown(workspace, path);
  const section = (heading: string, lines: string[]) => (lines.length > 0 ? [heading, ...some(lines)] : []);
  const naming = refs.map(({ kind, name, commit, repository = workspace }) => {
    const git = repository === workspace ? "git" : `git -C ${shellWord(repository)}`;
    return `${git} ${kind === "stash" ? "stash store -m" : "branch"} ${shellWord(name)} ${commit}`;
  });
  const opening =
    displacedInto || refs.length > 0
      ? `Restored ${what} in ${workspace}, from ${before}`
      : failed.length > 0
        ? `Nothing of ${what} could be restored in ${workspace}.`
        : `Everything of ${what} in ${workspace} is already as it was ${before}`;
  return [
    opening,
    ...some(paths.filter(isOutsideGit).map(name)),
    ...section("Removed what was made then:", removed.filter(isOutsideGit).map(name)),
    ...section("These had later changes too, which only taking this restore back returns:", newer.map(name)),
    ...section(
      "Not restored:",
      failed.map(({ path, reason }) => `${name(path)}: ${reason}`),
    ),
    ...(refs.length > 0 ? ["The commits are back in the repository. To name them again:"] : []),
    ...naming.map((command) => `  ${command}`),
    ...section(
      `These had another version staged, which clawsentry undo ${id} --staged restores:`,
      staged.map(name),
    ),
    ...(displacedInto ? [`To take this restore back: clawsentry undo ${displacedInto}`] : []),
  ];
}

export const describeRestored = (restored: Restored, session?: string): string =>
  restoredLines(restored, session).map(visible).join("\n");

/** A line for what undo covers of a workspace, and one for each thing that it does not. Not yet made visible. */
export function describeCoverage(coverage: Coverage): { covered: string; uncovered: string[] } {
  const { workspace, entries, bytes, isHome, unfinished, gaps, gapCount } = coverage;
  const size = `${entries.toLocaleString("en")} files and folders, ${(bytes / 2 ** 20).toFixed(1)} MiB of them copied`;
  const notes = [
    ...(isHome
      ? ["all of a home folder: it has lower limits than a project, and what a call names is saved too"]
      : []),
    ...(unfinished ? ["what there has been no time to save yet"] : []),
  ];
  const named = gaps.map(({ path, reason }) => `${shown(workspace, path)}: ${reason}`);
  return {
    covered: `${workspace}: ${size}`,
    uncovered: [...notes, ...some(named, gapCount).map((line) => line.trim())],
  };
}
