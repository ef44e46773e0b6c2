import type { Effect } from "../effect.js";
import { fixedStartOf } from "../paths/glob.js";
import type { Trace } from "../trace.js";

const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** Programs that change no file but through their effects, and wrappers that run a command where they are. */
const PLAIN_PROGRAMS =
  names(`ls cat echo printf pwd head tail wc grep rg sort uniq cut tr diff cmp stat file du tree date
  sleep true false test [ which basename dirname realpath readlink jq rm rmdir unlink mkdir touch cp mv tee
  find sed sudo env time timeout nice nohup xargs`);
const SHELLS = names("sh bash zsh dash");
/** Subcommands that change no file and take no commit away from a branch. */
const LOOKS =
  names(`status log diff show blame grep ls-files ls-tree ls-remote rev-parse rev-list merge-base describe
  shortlog cat-file for-each-ref show-ref check-ignore cherry fetch`);
/** Subcommands that leave every commit on the branch that has it. */
const KEEPS_COMMITS = names("add rm mv apply pull worktree clean restore checkout switch");
const GIT_VALUES = names("-C -c --git-dir --work-tree --namespace");
const RUNS_ELSEWHERE = /^-(?:execdir|okdir)$/;
const RULES_FOR_GIT = /\/\.git(?:ignore|attributes|modules)?(?:\/|$)|\/git\/(?:ignore|config)$/;

/** What the call's earlier commands have done, which the disk does not show yet. */
export class Earlier {
  /** The files that they write. */
  readonly written: string[] = [];
  /** Revisions whose files they may have checked out. */
  readonly revisions: string[] = [];
  /** Branches that they may have switched to. */
  readonly branches: string[] = [];
  /** The full names of refs that they delete or move, and that so keep no commit. */
  readonly doomed = new Set<string>();
  /** Any file may have changed. */
  filesUnknown = false;
  /** Any branch or stash may have changed. */
  refsUnknown = false;
  /** What git ignores may have changed. */
  ignoresUnknown = false;
  /** A fetch may have dropped remote branches. */
  pruned = false;
  /** A push may have added commits to a remote branch. */
  pushed = false;
  /** They may have put the head where none of `branches` is. */
  detached = false;
  private seen = 0;
  private readonly explained = new Set<Effect>();

  private constructor(private readonly trace: Trace) {}

  private static readonly byCall = new WeakMap<Trace, Earlier>();

  static of(trace: Trace): Earlier {
    const earlier = Earlier.byCall.get(trace) ?? new Earlier(trace);
    Earlier.byCall.set(trace, earlier);
    return earlier;
  }

  /** The running git command notes here what it changes, so nothing more is to be assumed of it. */
  explainRunning(): this {
    const running = this.trace.effects.findLast(({ kind }) => kind === "exec");
    if (running) this.explained.add(running);
    return this;
  }

  /** Takes in the effects so far. */
  update(): this {
    const { effects } = this.trace;
    for (; this.seen < effects.length; this.seen++) {
      const effect = effects[this.seen];
      if (effect && !this.explained.has(effect)) this.note(effect);
    }
    return this;
  }

  private note(effect: Effect): void {
    if (effect.kind === "exec") this.noteProgram(effect);
    else if (effect.kind === "run" || effect.kind === "unknown") this.loseTrack();
    else if (effect.kind === "write" || effect.kind === "delete") {
      const { path, zone } = effect.path;
      if (RULES_FOR_GIT.test(path)) this.loseTrack();
      else if (effect.kind === "delete") this.ignoresUnknown ||= effect.path.pattern;
      else if (zone === "unknown") this.filesUnknown = true;
      else this.written.push(effect.path.partlyUnknown ? `${fixedStartOf(effect.path)}*` : path);
    }
  }

  private noteProgram({ target: name, argv, known, span }: Effect<"exec">): void {
    const args = argv.slice(1);
    const isInline = SHELLS.has(name) && /^-\w*c/.test(args[0] ?? "");
    if (name === "git") this.noteGit(args);
    // A program that is not known, and may be what runs this command, may run it anywhere.
    else if ((!known && span.start === this.trace.span.start) || args.some((arg) => RUNS_ELSEWHERE.test(arg)))
      this.loseTrack();
    else if (!PLAIN_PROGRAMS.has(name) && !isInline) this.filesUnknown = true;
  }

  private noteGit(args: readonly string[]): void {
    const at = args.findIndex((arg, index) => !arg.startsWith("-") && !GIT_VALUES.has(args[index - 1] ?? ""));
    const [subcommand = "", ...rest] = args.slice(at);
    const onlyLists =
      /^(?:branch|remote|tag)(?: -[avlr]+| --(?:show-current|list|merged))*$|^(?:stash (?:list|show)|worktree list)/;
    const fetches = subcommand === "fetch" || subcommand === "pull";
    this.pruned ||= fetches && rest.some((arg) => /^-\w*[pP]|^--prune/.test(arg));
    if (fetches && rest.some((arg) => arg.includes(":"))) this.loseTrack();
    else if (LOOKS.has(subcommand) || onlyLists.test(args.slice(at).join(" "))) return;
    else if (subcommand === "push") {
      this.pushed = true;
      this.refsUnknown ||= rest.some((arg) => /^[-+]|:/.test(arg) && arg !== "-u");
    } else if (KEEPS_COMMITS.has(subcommand)) this.filesUnknown = true;
    else this.loseTrack();
  }

  loseTrack(): void {
    this.filesUnknown = true;
    this.refsUnknown = true;
  }
}
