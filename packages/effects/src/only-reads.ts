import type { Effect } from "./effect.js";
import { INSTALLED } from "./programs/table.js";
import { hidesNoChange } from "./tools/index.js";

/** Programs of which every change, and every program that they start, is an effect of its own. */
const READERS = new Set(
  `cat head tail less more nl tac wc grep egrep fgrep rg ag ack find fd fdfind ls eza exa tree stat file du df sort uniq
  cut tr column diff cmp comm jq sed echo printf pwd whoami id uname which whereis type basename dirname realpath
  readlink true false test [ sleep ps pgrep lsof od hexdump strings md5sum sha1sum sha256sum shasum xargs env timeout
  time nproc uptime free`.split(/\s+/),
);

/** For other programs, the arguments with which they only look. */
const LOOKS: Readonly<Record<string, RegExp>> = {
  git: /^(?:(?:-C \S+|--no-pager) )*(?:(?:status|diff|log|show|blame|grep|ls-files|ls-tree|rev-parse|cat-file|describe|shortlog|stash (?:list|show))(?: |$)|(?:branch|remote|tag)(?: (?:-[arv]+|--list|--show-current))*$)/,
  sh: /^-\w*c /,
  bash: /^-\w*c /,
  zsh: /^-\w*c /,
  date: /^(?:-u ?)?(?:\+.*)?$/,
  clawsentry: /^(?:policy check|check|rules|status|doctor)(?: |$)/,
};

/** The options by which a program that otherwise reads writes a file or starts another program. */
const ACTING_OPTIONS: Readonly<Record<string, RegExp>> = {
  git: /^(?:--output|--ext-diff|--open|-[a-zA-Z]*O)/,
  rg: /^--(?:pre|hostname-bin)(?:=|$)/,
  find: /^-(?:delete|exec|ok|fprint|fls)/,
  sort: /^--co/,
  tree: /^-[a-zA-Z]*[oR]/,
  less: /^(?:-[a-zA-Z]*[oO]|--log|--LOG|\+)/,
  file: /^(?:-[a-zA-Z]*C|--co)/,
  ag: /^--pager/,
  ack: /^--pager/,
};

export function hasActingOption(program: string, args: readonly string[]): boolean {
  return Object.hasOwn(ACTING_OPTIONS, program) && args.some((arg) => ACTING_OPTIONS[program]?.test(arg));
}

export function looksOnly(name: string, args: readonly string[]): boolean {
  // What `find` starts is an effect of its own.
  if (name !== "find" && hasActingOption(name, args)) return false;
  return READERS.has(name) || (Object.hasOwn(LOOKS, name) && LOOKS[name]?.test(args.join(" ")) === true);
}

function isReading(effect: Effect): boolean {
  if (effect.kind !== "exec") return effect.kind === "read";
  const [path = "", ...args] = effect.argv;
  return (!path.includes("/") || INSTALLED.test(path)) && looksOnly(effect.target, args);
}

/** Whether a call is known to change nothing. That a table describes a program does not make running it reading. */
export function onlyReads(tool: string, effects: readonly Effect[]): boolean {
  return hidesNoChange(tool) && effects.every(isReading);
}
