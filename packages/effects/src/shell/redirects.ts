import { parentOf } from "../paths/resolve.js";
import { derivedFrom, SHELL_OUTPUT, UNKNOWN } from "../text.js";
import type { Trace } from "../trace.js";
import { store } from "./assign.js";
import { expandText, expandWords, joinParts, substitute } from "./expand.js";
import { withVersions, writeVersion } from "./file-versions.js";
import { afterwards, anyOutcome, ended, here, type Outcome, resume, statesOf } from "./flow.js";
import { folderExists } from "./folders.js";
import { type Frame, inputOf } from "./frame.js";
import { withoutGaps } from "./lists.js";
import { gathered, gathering, oneOf, print, someOf } from "./output.js";
import type { HereDoc, ParsedScript, Redirection } from "./syntax.js";

interface Output {
  /** A file, a process substitution, or neither for another descriptor. */
  path?: string;
  script?: ParsedScript | undefined;
  append: boolean;
  takesStdout: boolean;
}

interface Opened {
  outputs: Output[];
  /** Undefined when standard input stays as it is. */
  stdin: string | undefined;
  /** Another descriptor leads to standard output. */
  merges: boolean;
  /** A file may not open, and then the command does not run. */
  mayFail: boolean;
}

const descriptorKey = (descriptor: string | number): string => ` descriptor ${descriptor}`;
const STANDARD_OUTPUT = /^\/dev\/(?:stdout|fd\/1)$/;
const OTHER_DESCRIPTOR = /^\/dev\/(?:stderr|fd\/\d+)$/;

/** What a call has printed to descriptors other than standard output, which `2>&1` can bring back. */
const sideOutputs = new WeakMap<Trace, string[]>();

function sideOutputOf({ machine: { trace } }: Frame): string[] {
  const texts = sideOutputs.get(trace) ?? [];
  sideOutputs.set(trace, texts);
  return texts;
}

function descriptorOf({ descriptor }: Redirection): number | undefined {
  if (!descriptor) return undefined;
  return descriptor.type === "FileDescriptor" ? descriptor.value : -1;
}

function hereDocument(frame: Frame, { body, delimiter, operator }: HereDoc): string {
  let { text } = body;
  if (!delimiter?.quoted) {
    text = body.parts ? joinParts(frame, body.parts, true) : text.replace(/\\([$`\\])|\\\n/g, "$1");
  }
  return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
}

function mayNotOpen(frame: Frame, path: string, reads: boolean): boolean {
  const { files } = frame.machine;
  if (path.startsWith("/dev/")) return false;
  const resolved = files.resolve(path);
  if (reads) return !files.wasWritten(path) && files.disk?.kind(resolved) !== "file";
  return !folderExists(frame, parentOf(resolved)) || files.disk?.kind(resolved) === "directory";
}

/** `keep` is for `exec`, after which later commands use the files by number. */
function open(frame: Frame, redirects: readonly Redirection[], keep: boolean): Opened {
  const { files, scope } = frame.machine;
  const opened: Opened = { outputs: [], stdin: undefined, merges: false, mayFail: false };
  const { outputs } = opened;
  for (const redirect of redirects) {
    const descriptor = descriptorOf(redirect);
    const give = (text: string) => {
      if ((descriptor ?? 0) === 0) opened.stdin = text;
      else if (opened.stdin === undefined && redirect.type !== "Redirect")
        opened.stdin = someOf([text, frame.input.text ?? ""]);
    };
    if (redirect.descriptor?.type === "FileDescriptorVariable")
      store(frame, redirect.descriptor.name, UNKNOWN);
    if (redirect.type === "HereDoc") give(hereDocument(frame, redirect));
    else if (!redirect.target) continue;
    else if (redirect.type === "HereString") give(`${expandText(frame, redirect.target)}\n`);
    else {
      const { operator, target } = redirect;
      const reads = operator.startsWith("<");
      const output = { append: operator.endsWith(">>"), takesStdout: (descriptor ?? 1) === 1 };
      const [first] = target.parts ?? [];
      if (first?.type === "ProcessSubstitution" && first.operator === ">") {
        outputs.push({ ...output, script: first.script });
        continue;
      }
      let path = withoutGaps(expandWords(frame, [target])).join(" ");
      if (keep && descriptor !== undefined && descriptor > 2 && !operator.endsWith("&"))
        scope.set(descriptorKey(descriptor), path);
      if (operator.endsWith("&") && /^(?:\d+-?|-)$/.test(path)) {
        const file = scope.get(descriptorKey(path));
        opened.mayFail ||= !/^[-012]$/.test(path);
        opened.merges ||= path === "1" && !output.takesStdout;
        if (descriptor === 0 && path === "1") give(files.read(outputs.at(-1)?.path ?? "/dev/null"));
        else if (reads && path !== "0" && opened.stdin === undefined) give(UNKNOWN);
        if (typeof file !== "string") {
          if (!reads && output.takesStdout && path !== "1") outputs.push(output);
          continue;
        }
        path = file;
        output.append = true;
      }
      opened.mayFail ||= mayNotOpen(frame, path, reads);
      opened.merges ||= STANDARD_OUTPUT.test(path) && !output.takesStdout;
      if (reads && path !== "/dev/stdin") give(withVersions(frame.machine, [path], () => files.read(path)));
      if (operator === "<>") outputs.push({ path, append: true, takesStdout: descriptor === 1 });
      else if (!reads && !STANDARD_OUTPUT.test(path))
        outputs.push(OTHER_DESCRIPTOR.test(path) ? output : { ...output, path });
    }
  }
  return opened;
}

/** Returns what notes the files' new versions in a state. */
function deliver(frame: Frame, outputs: readonly Output[], printed: string): (() => void)[] {
  const { machine } = frame;
  const notes: (() => void)[] = [];
  const settled = new Set<string>();
  const receiver = outputs.findLast((output) => output.takesStdout);
  const errors = printed.includes(SHELL_OUTPUT) ? derivedFrom(printed) : UNKNOWN;
  for (const output of outputs) {
    const text = output === receiver ? printed : output.takesStdout ? "" : errors;
    if (output.path !== undefined)
      notes.push(writeVersion(machine, output.path, text, output.append, settled));
    else if ("script" in output)
      print(frame, oneOf(substitute({ ...frame, input: inputOf(text) }, output.script)));
    else {
      machine.show(text);
      if (text !== "") sideOutputOf(frame).push(text);
    }
  }
  return notes;
}

/** `exec` with only redirects changes them for every later command. */
export function redirectShell(frame: Frame, redirects: readonly Redirection[]): Outcome {
  const { outputs, stdin, merges } = open(frame, redirects, true);
  for (const note of deliver(frame, outputs, outputs.some(({ takesStdout }) => takesStdout) ? UNKNOWN : ""))
    note();
  if (stdin !== undefined) frame.input.text = someOf([stdin, frame.input.text ?? ""]);
  if (frame.sink && (merges || outputs.some(({ takesStdout }) => takesStdout))) {
    print(frame, UNKNOWN);
    frame.machine.scope.set(frame.sink.key, undefined);
  }
  return ended(frame);
}

/** Runs `work` with the redirected input, and sends its output where it goes. */
export function withRedirects(
  frame: Frame,
  redirects: readonly Redirection[],
  work: (frame: Frame) => Outcome,
): Outcome {
  if (redirects.length === 0) return work(frame);
  const { scope, trace } = frame.machine;
  const { span } = trace;
  const { outputs, stdin, merges, mayFail } = open(frame, redirects, false);
  const skipped: Outcome = { ok: [], failed: mayFail ? [here(frame)] : [] };
  const fed = stdin === undefined ? frame : { ...frame, input: inputOf(stdin) };
  const inner = outputs.some(({ takesStdout }) => takesStdout) ? gathering(fed) : undefined;
  const { jumps } = frame.shell;
  const side = sideOutputOf(frame);
  const [firstSide, firstPiece] = [side.length, frame.sink?.pieces.length];
  trace.span = span;
  const outcome = work(inner ?? fed);
  trace.span = span;

  const merged =
    merges || redirects.some(({ operator }) => operator.startsWith("&")) ? side.splice(firstSide) : [];
  resume(frame, statesOf(outcome));
  let printed = frame.sink?.pieces.slice(firstPiece).find((piece) => piece.includes(SHELL_OUTPUT)) ?? "";
  if (inner) {
    // A path that jumped out has printed something too.
    const isWhole = frame.shell.jumps === jumps && merged.length === 0;
    printed = isWhole ? oneOf(gathered(inner)) : someOf([...inner.sink.pieces, ...merged]);
  }
  const before = frame.sink?.pieces.length;
  const notes = deliver(frame, outputs, printed);
  if (merges && merged.length > 0) print(frame, someOf(merged));
  const isReordered = frame.sink !== undefined && frame.sink.pieces.length !== before;
  const tidy = () => {
    for (const note of notes) note();
    if (inner) scope.set(inner.sink.key, undefined);
    if (frame.sink && isReordered) scope.set(frame.sink.key, undefined);
  };
  return anyOutcome([
    outputs.length > 0 || isReordered ? afterwards(frame, outcome, tidy) : outcome,
    skipped,
  ]);
}
