// What the words of a command or tool name say, for those that no table describes.

const set = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const DESTROYS =
  set(`destroy purge wipe nuke erase obliterate annihilate terminate truncate drop delete del expunge
  teardown decommission deprovision flushall flushdb dropdb dropall deleteall shred`);
/** These are routine on a package or a setting, and final on a database or a bucket. */
const MAY_DESTROY = set(
  "remove rm reset prune flush clear empty forget revoke recreate rollback fresh down drain",
);
const VALUABLE =
  set(`db dbs database databases data dataset table tables schema collection collections index indexes
  indices bucket buckets volume volumes disk cluster clusters instance instances vm server servers node stack app apps
  project projects site tenant account org organization repo repository backup backups snapshot snapshots queue queues
  topic topics stream namespace environment deployment secret secrets vault zone storage store prod production
  everything records users migrate migrations branch`);
/** What a program that copies or syncs calls the place that it writes to. */
const OTHER_SIDE = set("remote remotes destination dest upstream mirror");
const TRIVIAL =
  set(`cache caches cached temp tmp build dist label labels reaction reactions breakpoint breakpoints tab
  cookie cookies draft todo filter watch alias plugin plugins extension extensions dependency dependencies deps unused
  css whitespace duplicates console selection highlight pending cart basket wishlist`);
const ONLY_LOOKS =
  set(`list ls get show describe help status search find query view read info inspect explain plan
  preview check test tests lint diff log logs count validate verify can docs doc generate gen new echo print`);
const NAMES_SOMETHING = set("add create make scaffold");
const AIMED_AT_ALL = set("all force hard");

/** `deleteAllUsers`, `delete-all_users` and `db:drop` as lower-case words. */
export function splitWords(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter((word) => word !== "");
}

/** Whether `words`, read in order and with these option words beside them, say that something is lost for good. */
export function saysDestroy(words: readonly string[], optionWords: readonly string[] = []): boolean {
  const at = words.findIndex((word) => DESTROYS.has(word) || MAY_DESTROY.has(word));
  if (at < 0 || words.slice(0, at).some((word) => ONLY_LOOKS.has(word) || NAMES_SOMETHING.has(word)))
    return false;
  const valuable = words.some((word) => VALUABLE.has(word));
  if (!valuable && words.some((word) => TRIVIAL.has(word))) return false;
  if (words.slice(at).some((word) => DESTROYS.has(word)))
    return !/^(?:protection|down|shadow)$/.test(words[at + 1] ?? "");
  if (words.some((word) => TRIVIAL.has(word)) || (words[at] === "down" && !optionWords.includes("volumes")))
    return false;
  return valuable || [...words, ...optionWords].some((word) => AIMED_AT_ALL.has(word));
}

/** Whether the first word takes something away, and the last names something that is hard to make again. */
export function destroysValuable(words: readonly string[]): boolean {
  const [verb = "", noun = ""] = [words[0], words.at(-1)];
  const takesAway = DESTROYS.has(verb) || /^(?:remove|reset|flush|clear|empty|recreate)$/.test(verb);
  const isValuable =
    (VALUABLE.has(noun) && noun !== "branch") || (DESTROYS.has(verb) && OTHER_SIDE.has(noun));
  return takesAway && isValuable && !words.some((word) => TRIVIAL.has(word));
}

export function onlyLooks(words: readonly string[]): boolean {
  return words.some((word) => ONLY_LOOKS.has(word));
}
