import { type Analysis, type Cause, describeEffect, type Effect, type ToolCall } from "@clawsentry/effects";
import { placeOf } from "../session/answers.js";
import { fromRoot, type Project } from "./project.js";

/** What an effect does and to what, with all that is mere spelling left out. */
export interface Deed {
  identity: unknown[];
  flags: string[];
  /** Where settings point it at present. A policy's exception is for everyone, so it goes without. */
  aim: string[];
  /** For the person who grants it. */
  words: string;
}

export interface Scene {
  call: ToolCall;
  analysis: Pick<Analysis, "subject" | "scripts" | "effects">;
  project: Project;
}

/** These skip a question, or change what is printed or how long it waits. None chooses a target. */
const MANNER =
  /^--?(?:y|yes|assume-yes|auto-approve|q|quiet|silent|verbose|no-color|no-?input|non-interactive|no-interaction|remove-orphans)$/;
const FORCE = /^(?:-f|--force)$/;
/** To these, `--force` only confirms. To others it overrides a check, as in `npm publish --force`. */
const FORCE_CONFIRMS = /^git (?:push|clean)$|\b(?:prisma|artisan|prune)\b/;
const MANNER_VARIABLE =
  /^(?:CI|NO_COLOR|FORCE_COLOR|TERM|LANG|LC_\w+|\w*PAGER|PYTHONUNBUFFERED)=|\/activate$/;
const TERMINAL = /^(?:-[tT]|-it|-ti|--tty|--no-TTY|--interactive)$/;
const ONLY_CONSENT = /^(?:y(?:es)?\s*)+$/i;
const OUTPUT_REDIRECT = /(?<!\s)\s*(?:\d?>&\d|[\d&]?>\s*\/dev\/null)/g;

/** What follows a command can feed its loop, or call the function that holds it. */
const FEEDS_BACK = /\bdone\b[^;&|\n]{0,200}<|[})]\s*<|\(\s*\)|\bfunction\b/;
const QUOTED_OR_PLAIN = /('[^']*'|"[^"]*"|`[^`]*`)|[^'"`]+/g;
const CHOOSES_MACHINE = /host|server|container|connection|context|namespace|pod|node|target|profile|^env/i;

const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const brief = (text: string) => text.replace(/\s+/g, " ").trim();

/** Quoted names and values keep their letter case and spaces. */
const plainQuery = (text: string) =>
  text
    .trim()
    .replace(QUOTED_OR_PLAIN, (part, quoted) => quoted ?? part.replace(/\s+/g, " ").toLowerCase())
    .replace(/ ?;$/, "");

/** An MCP server's shell, or one that is told where to run, need not be this machine's. */
function runsElsewhere({ tool, input }: ToolCall): boolean {
  const fields = Object.keys(Object(input));
  return (
    fields.some((field) => /^(?:command|cmd|script)s?$/i.test(field)) &&
    (/^mcp[_:]|__/i.test(tool) || fields.some((field) => CHOOSES_MACHINE.test(field)))
  );
}

function exactly(effect: Effect, { call, analysis, project }: Scene): Partial<Deed> {
  const input = { ...Object(call.input) };
  const isCommand = typeof input.command === "string";
  // A model words its note about a command afresh on each call.
  if (isCommand) input.description = undefined;
  if (!isCommand || runsElsewhere(call))
    return { identity: [call.tool.toLowerCase(), effect.target, input], words: ", with exactly this input" };
  // What comes before it may set its variables, or be piped into it.
  const end = FEEDS_BACK.test(analysis.subject) ? undefined : effect.span.end;
  const text = analysis.subject.slice(0, end).replace(OUTPUT_REDIRECT, "").trim();
  const folder = fromRoot(call.cwd ?? "", project.root);
  return {
    identity: [effect.target, text, folder, analysis.scripts].flat().map((it) => fromRoot(it, project.root)),
    words: `, only when written as: ${brief(text)}`,
  };
}

/** Options with their values, in one order, and the operands that are left. */
function argumentsOf({ name: program, operands, options }: Cause) {
  // A second `-f` reaches further than the first, as in `git clean -ff`.
  const forceCounts =
    !FORCE_CONFIRMS.test(program) ||
    options.filter(({ name, value }) => value === undefined && FORCE.test(name)).length > 1;
  const named = options
    .filter(({ name, value }) => value !== undefined || (FORCE.test(name) ? forceCounts : !MANNER.test(name)))
    .map((it) => ({ ...it }));
  const plain: string[] = [];
  for (const { text, after } of operands) {
    const owner = named.find(
      ({ name, value }) =>
        value === undefined &&
        (after === name || (/^-\w+$/.test(after ?? "") && name === `-${after?.at(-1)}`)),
    );
    if (owner) owner.value = text;
    else plain.push(text);
  }
  return { named, plain };
}

function byCause(effect: Effect, cause: Cause, { project }: Scene): Partial<Deed> {
  const root = project.rootOf(cause.cwd) ?? project.root;
  const isQuery = effect.kind === "destroy" && effect.domain === "database";
  const local = (text: string) => fromRoot(text, root).replace(/^\.\/(?=.)|(?<=.)\/$/g, "");
  // A query is the same in any letter case, and whether an option or a pipe brings it.
  const isStatement = (text: string | undefined) => isQuery && /^\s*[a-z]+\s+[^\s=]/i.test(text ?? "");
  const { named, plain } = argumentsOf(cause);
  const code = [
    ...cause.code,
    ...plain.filter(isStatement),
    ...named.map(({ value = "" }) => value).filter(isStatement),
  ]
    .filter((text) => !ONLY_CONSENT.test(text))
    .map((text) => (isStatement(text) ? plainQuery(text) : text));
  const shown = named.filter(({ value }) => !isStatement(value));
  const options = shown
    .map(({ name, value = "" }) => ({ flag: name.replace(/^-+/, ""), value: local(value) }))
    .map(({ flag, value }) => ({ flag, key: `${flag[0]}=${value}` }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
  const given = plain.filter((text) => !isStatement(text));
  // `+branch` means `-f` only when it leaves no other branch unforced.
  const forcesAll =
    effect.kind === "rewrite-history" &&
    (cause.options.some(({ name }) => FORCE.test(name)) || given.slice(1).every((text) => text[0] === "+"));
  const operands = given.map((text) => local(forcesAll ? text.replace(/^\+/, "") : text));
  const environment = cause.environment
    .filter((entry) => !MANNER_VARIABLE.test(entry))
    .map(local)
    .sort();
  // git acts on the whole repository from any of its folders, but for the paths that it is given.
  const folder = cause.name.startsWith("git ") && project.rootOf(cause.cwd) ? "." : local(cause.cwd);
  // The target can add what the disk showed, such as the branch.
  const said = new Set(
    wordsIn(
      [
        cause.name,
        ...cause.operands.map(({ text }) => text),
        ...named.map(({ value }) => value),
        ...code,
      ].join(" "),
    ),
  );
  const rest = wordsIn(fromRoot(effect.target, root).replace(/ --?[\w-]+/g, "")).filter(
    (word) => !said.has(word),
  );

  const beyondTarget = [
    ...environment,
    ...shown.map(({ name, value }) => (value === undefined ? name : `${name} ${value}`)),
    ...given,
  ].filter((text) => !describeEffect(effect).includes(` ${text}`));
  return {
    identity: [wordsIn(cause.name), operands, options.map(({ key }) => key), code, environment, folder, rest],
    flags: options.map(({ flag }) => flag),
    words: `${beyondTarget.length > 0 ? `, with ${brief(beyondTarget.join(" "))}` : ""}${folder === "." ? "" : `, in ${folder}`}`,
  };
}

/** How a file is touched, where that makes it another act. */
function mannerOf(effect: Extract<Effect, { path: unknown }>): unknown[] {
  if (effect.kind === "delete") return [effect.moved];
  if (effect.kind === "write") return [effect.mode === "append", effect.erases];
  return effect.kind === "permissions" ? [effect.change, effect.recursive] : [];
}

/** What a mirror deletes or overwrites depends on its source, and on its filters in their order. */
function isMirrored({ span }: Effect, { analysis }: Scene): boolean {
  return analysis.effects.some(
    (it) =>
      it.kind === "exec" && it.target === "rsync" && it.span.start < span.end && span.start < it.span.end,
  );
}

/** A reset, and a push that names no branch, act on whichever is checked out. */
function meansCurrentBranch({ name, operands }: Cause): boolean {
  if (name === "git reset") return true;
  return (
    name === "git push" && (operands.length < 2 || operands.some(({ text }) => /^\+?(?:HEAD|@)$/.test(text)))
  );
}

function particulars(effect: Effect, scene: Scene): Partial<Deed> | undefined {
  const local = (text: string) => fromRoot(text, scene.project.root);
  const paths = "path" in effect ? [effect.path] : effect.kind === "discard" ? effect.paths : [];
  if (effect.kind === "unknown" || paths.some(({ zone }) => zone === "unknown")) return undefined;
  const isUnclear = effect.place !== undefined && !effect.cause?.known;
  if (isUnclear || runsElsewhere(scene.call) || paths.some(({ partlyUnknown }) => partlyUnknown))
    return exactly(effect, scene);
  const places = paths.map(({ path }) => local(path)).sort();
  if ("path" in effect) {
    const identity = [places, ...mannerOf(effect)];
    if (effect.kind === "read" || !isMirrored(effect, scene)) return { identity };
    const deed = exactly(effect, scene);
    return { ...deed, identity: [identity, deed.identity] };
  }
  if (effect.kind === "discard" && effect.onlyReverts) return { identity: [places] };
  if (effect.kind === "reveal" && effect.target.startsWith("$")) return { identity: [effect.target] };
  if (!effect.cause?.known || effect.kind === "run") return exactly(effect, scene);
  const deed = byCause(effect, effect.cause, scene);
  if (!meansCurrentBranch(effect.cause)) return { ...deed, identity: [places, deed.identity] };
  const branch = scene.project.branchIn(effect.cause.cwd);
  const moves = scene.analysis.effects.some(
    (it) =>
      it.kind === "exec" &&
      it.target === "git" &&
      it.argv.some((word) => word === "switch" || word === "checkout"),
  );
  const { identity, flags, words } = moves ? exactly(effect, scene) : deed;
  return {
    identity: [identity, branch],
    flags,
    words: branch ? `${words}, from the branch ${branch}` : words,
  };
}

/** Undefined when nobody could say what they would be granting. */
export function deedOf(effect: Effect, scene: Scene): Deed | undefined {
  const found = particulars(effect, scene);
  if (!found) return undefined;
  const { identity, flags = [], words = "" } = found;
  const where = effect.landing?.on === "production" ? ", on production" : "";
  const local = (text: string) => fromRoot(text, scene.project.root);
  const { route: given = [], aim = [] } = effect.cause ?? {};
  const route = given.filter((word) => !MANNER_VARIABLE.test(word) && !TERMINAL.test(word)).map(local);
  const through = route.length > 0 ? `, through ${brief(route.join(" "))}` : "";
  return {
    identity: [effect.kind, placeOf(effect), identity, ...route],
    flags,
    aim,
    words: local(describeEffect(effect) + words + through + where),
  };
}
