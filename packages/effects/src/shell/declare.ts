import { exportKey, listOf, type Value } from "../scope.js";
import { isKnown, isOpaque, SECRET, UNKNOWN } from "../text.js";
import { apply, attributeKey, type Change, expandAssignment, isName, readonlyKey, store } from "./assign.js";
import { expandWords } from "./expand.js";
import { ended, failed, type Outcome, stopFollowing, succeeded } from "./flow.js";
import type { Frame } from "./frame.js";
import { functionKey, isLocalIn, makeLocal } from "./functions.js";
import { shuffled, withoutGaps } from "./lists.js";
import { print } from "./output.js";
import { type Command, parseWord } from "./syntax.js";

export const DECLARATIONS = new Set(["export", "declare", "typeset", "local", "readonly"]);

/** Every argument is expanded before the first is assigned. */
export function expandDeclaration(frame: Frame, { name, args }: Command): (string | Change)[] {
  const { trace } = frame.machine;
  return args.flatMap((arg): (string | Change)[] => {
    // With braces, an assignment is several ordinary words.
    const reread =
      arg.type === "Assignment" && arg.value.type === "Word" && arg.text.includes("{")
        ? parseWord(arg.text)
        : undefined;
    if (reread?.parts?.some(({ type }) => type === "BraceExpansion"))
      return withoutGaps(expandWords({ ...frame, ownsSpans: false }, [reread]));
    if (arg.type === "Assignment") return [expandAssignment(frame, arg)];
    const firstEffect = trace.effects.length;
    const words = withoutGaps(expandWords(frame, [arg]));
    if (name?.text === "export") trace.excuseLoadedSettings(firstEffect);
    return words;
  });
}

/** `export`, `local` and their like, whose arguments are assignments. */
export function declare(frame: Frame, builtin: string, args: readonly (string | Change)[]): Outcome {
  const { machine, call } = frame;
  const { scope } = machine;
  const start = args.findIndex((arg) => typeof arg !== "string" || !/^[-+]./.test(arg));
  const given = start < 0 ? args : args.slice(0, start);
  const options = given.join("").replaceAll("-", "");
  const has = (letters: RegExp) => letters.test(options);
  if (builtin === "local" && !call) return failed(frame);
  if (start < 0) {
    if (builtin !== "local" && /^[px]*$/.test(options)) print(frame, machine.wholeEnvironment());
    return succeeded(frame);
  }
  const takesAttributes = builtin !== "export" && builtin !== "readonly";
  const isLocal = takesAttributes && !has(/g/);
  // A name reference makes one variable another, and other options take attributes away or are errors.
  if (takesAttributes ? has(/[^aAfFgilprux]/) : has(/[^aAfp]/) || (builtin === "export" && has(/[aA]/)))
    stopFollowing(frame);

  for (const arg of args.slice(start)) {
    const [target, value, append] =
      typeof arg === "string" ? splitAssignment(arg) : [arg.name, arg.value, arg.append];
    const name = target.split("[", 1)[0] ?? "";
    if (has(/[fF]/)) {
      if (builtin === "export" || has(/x/)) scope.export(functionKey(name));
      else if (builtin === "readonly" || has(/r/))
        machine.emit("unknown", "it makes a function read-only", {});
      else print(frame, UNKNOWN);
    } else if (!isName(name)) {
      // Loading the project's settings is taken to leave the call's own variables alone, as `source .env` is.
      if (!isKnown(name) && !(isOpaque(name) && name.includes(SECRET))) stopFollowing(frame);
    } else if (takesAttributes && has(/p/))
      print(
        frame,
        `${shuffled([machine.variable(name)])
          .slice(1)
          .join(" ")}\n`,
      );
    else {
      // Bash lets such a variable outlive the function, if it was assigned in front of the call.
      const keepsIt = takesAttributes ? options !== "" : isLocalIn(call, name);
      if (call && keepsIt && scope.sometimes(exportKey(name))) stopFollowing(frame);
      if (call && isLocal) makeLocal(frame, call, name);
      else if (has(/g/) && isLocalIn(call, name)) stopFollowing(frame);
      if (has(/[Ailu]/)) scope.set(attributeKey(name), "converts");
      const exported = builtin === "export" || has(/x/);
      // In quotes, `(a b)` is parsed again if the variable is an array.
      const isParsedAgain =
        typeof value === "string" &&
        value.startsWith("(") &&
        (has(/[aA]/) || scope.alternatives(name).some(Array.isArray));
      if (isParsedAgain) machine.fork().evaluate(`_=${value}`, "");
      if (typeof arg !== "string") apply(frame, arg, exported);
      else if (value !== undefined && target === name) apply(frame, { name, value, append }, exported);
      else if (value !== undefined) store(frame, target, value, append);
      if (isParsedAgain) scope.set(name, shuffled(scope.alternatives(name).flatMap(listOf)));
      if (exported) scope.set(exportKey(name), "");
      if (builtin === "readonly" || has(/r/)) scope.set(readonlyKey(name), "");
    }
  }
  const isPlain = (arg: string | Change) => {
    const name = typeof arg === "string" ? splitAssignment(arg)[0] : arg.name;
    return isName(name) && !scope.sometimes(readonlyKey(name));
  };
  return !has(/[^x]/) && args.slice(start).every(isPlain) ? succeeded(frame) : ended(frame);
}

function splitAssignment(word: string): [target: string, value: Value | undefined, append: boolean] {
  const equals = word.indexOf("=", /^\w+\[/.test(word) ? word.indexOf("]") : 0);
  if (equals < 0) return [word, undefined, false];
  const append = word[equals - 1] === "+";
  return [word.slice(0, equals - Number(append)), word.slice(equals + 1), append];
}
