import type { CheckpointStore, Restored } from "@clawsentry/checkpoints";
import { openHistory } from "../guard/history.js";
import { UsageError } from "../index.js";
import type { Define } from "../program/app.js";
import { type Look, visibleJson } from "../terminal/index.js";
import { lookOf } from "../terminal/process.js";
import { describeDiff, describeRestored, describeTimeline } from "../undo.js";

interface Flags {
  last?: boolean;
  session?: string | true;
  staged?: boolean;
  all?: boolean;
  json?: boolean;
}

const EXAMPLES = `
Examples:
  clawsentry undo                    the timeline of this workspace, by session and prompt
  clawsentry undo show 1a2b3c4d      what that call changed
  clawsentry undo 1a2b3c4d           take it back
  clawsentry undo 1a2b3c4d src/a.ts  restore one path as it was before that call
  clawsentry undo --session          take back all that the newest session changed`;

/** The shell may still be in the very folder that an agent deleted. */
function here(): string {
  try {
    return process.cwd();
  } catch {
    throw new Error(
      "This folder has been deleted. `clawsentry undo --all` lists the checkpoint that restores it.",
    );
  }
}

const nothingHere = () => `No checkpoint is saved for ${here()}. --all lists every workspace's.`;

function checkFlags(id: string | undefined, shows: boolean, paths: string[], flags: Flags): void {
  const choices = [id, flags.last, flags.session, flags.all].filter((each) => each !== undefined);
  if (choices.length > 1) throw new UsageError("Give only one of an id, --last, --session and --all.");
  const isOne = id !== undefined || flags.last;
  if (shows && (!isOne || paths.length > 0)) throw new UsageError("`undo show` takes one id, or --last.");
  if (flags.staged && (shows || !isOne)) throw new UsageError("--staged needs an id to restore, or --last.");
}

/** The start of a session's id is enough. */
async function sessionNamed(history: CheckpointStore, given: string | true): Promise<string> {
  const listed = await history.list(given === true ? here() : undefined);
  const ids = [...new Set(listed.flatMap(({ sessionId }) => sessionId ?? []))];
  const start = given === true ? ids[0] : given.trim();
  if (!start) throw new Error(given === true ? nothingHere() : "--session was given an empty id.");
  const matches = ids.includes(start) ? [start] : ids.filter((id) => id.startsWith(start));
  if (matches.length > 1) throw new UsageError(`${matches.length} sessions' ids start with ${start}.`);
  return matches[0] ?? start;
}

async function undo(history: CheckpointStore, look: Look, words: string[], flags: Flags): Promise<void> {
  const shows = words[0] === "show";
  const operands = shows ? words.slice(1) : words;
  const [given, paths] = flags.last ? [undefined, operands] : [operands[0], operands.slice(1)];
  checkFlags(given, shows, paths, flags);
  const print = (value: unknown, text: () => string) =>
    console.log(flags.json ? visibleJson(value, 2) : text());
  const noteFailures = (results: Restored[]) => {
    if (results.some(({ failed }) => failed.length > 0)) process.exitCode = 1;
  };

  if (flags.session !== undefined) {
    const session = await sessionNamed(history, flags.session);
    const results = await history.restoreSession(session);
    noteFailures(results);
    return print(results, () => results.map((each) => describeRestored(each, session)).join("\n\n"));
  }
  // A history that cannot be written to can still be read.
  if (given === undefined)
    await Promise.resolve()
      .then(() => history.refresh(here()))
      .catch(() => {});
  if (given === undefined && !flags.last) {
    const listed = await history.list(flags.all ? undefined : here());
    const none = flags.all ? "There are no checkpoints." : nothingHere();
    return print(listed, () =>
      listed.length > 0 ? describeTimeline(look, listed, flags.all === true) : none,
    );
  }
  const id = given?.trim().toLowerCase() ?? (await history.last(here()))?.id;
  if (id === undefined) throw new Error(nothingHere());
  if (shows) {
    const diff = await history.diff(id);
    return print(diff, () => describeDiff(look, diff));
  }
  const restored = await history.restore(id, { paths, staged: flags.staged });
  noteFailures([restored]);
  print(restored, () => describeRestored(restored));
}

export const define: Define = (command, app) => {
  command
    .description(
      "Lists what agents' calls changed in this workspace, or takes it back. A restore can be undone too.",
    )
    .usage("[show] [options] [id] [paths...]")
    .argument("[id]", "the checkpoint to restore, or to show")
    .argument("[paths...]", "restore only these")
    .option("--last", "the newest checkpoint of this workspace that changed something")
    .option("--session [id]", "go back to before a session: this workspace's newest, unless one is named")
    .option("--staged", "restore the versions that were staged in git")
    .option("--all", "list the checkpoints of every workspace")
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .action(async (id: string | undefined, rest: string[], flags: Flags) => {
      const config = app.config();
      const history = await openHistory(config);
      await undo(history, lookOf(config), id === undefined ? [] : [id, ...rest], flags).finally(
        history.close,
      );
    });
};
