import { isTemporary } from "../file-memory.js";
import { ARGUMENTS, blurred, listOf, type Value } from "../scope.js";
import { noteUnseen } from "../targets/settings.js";
import { isKnown, isOpaque, NUMBER, PROCESS_ID, UNKNOWN } from "../text.js";
import { calculate, expandInteger, runSubscript } from "./arithmetic.js";
import { attributeKey, isName, store } from "./assign.js";
import { expandText, runExpansions } from "./expand.js";
import { here, mayAbort, maybe, mayExit, resume } from "./flow.js";
import type { Frame } from "./frame.js";
import { GAP, isExact, itemAt, itemsOf, listsFrom, shuffled } from "./lists.js";
import { NOUNSET } from "./options.js";
import { textChange } from "./string-operations.js";
import type { ParameterExpansionPart, Word } from "./syntax.js";

type Operation<Type> = Extract<ParameterExpansionPart["operation"], { type: Type }>;

/** The shell keeps changing these, whatever is assigned to them. */
const SET_BY_SHELL =
  /^(?:[$!?-]|S?RANDOM|(?:EPOCH)?SECONDS|EPOCHREALTIME|LINENO|PIPESTATUS|FUNCNAME|DIRSTACK|GROUPS|HISTCMD|OPTIND|PPID|BASHPID|BASH_(?!SOURCE$|ENV$)\w+)$/;
/** These are numbers in bash and zsh, until they are unset. A plain `sh` has only the first three. */
const COUNTED_BY_SHELL = /^(?:([$?]|PPID)|RANDOM|SECONDS)$/;
/** Blurred, this may climb out of a folder or be several words. */
const ANY_TEXT = "../ ../";
const POSITION = /^0*[1-9]\d*$/;
/** A few characters of a token, as printed to show that it is set, give nothing away. */
const HARMLESS_PREFIX = 8;

/** A parameter's value, which is undefined if it is unset. `inherited`: the call did not set it. */
interface Found {
  value: Value | undefined;
  inherited: boolean;
}

/** `index` is a position, `all`, or undefined when it is not known. */
function find(frame: Frame, name: string, index: number | "all" | undefined): Found {
  const { machine } = frame;
  const { scope } = machine;
  // The last command's last argument can be any text.
  if (name === "_") return { value: blurred([ANY_TEXT]), inherited: false };
  if (SET_BY_SHELL.test(name)) {
    const counted = COUNTED_BY_SHELL.exec(name);
    if (!counted || index !== 0 || scope.sometimes(name)) return { value: UNKNOWN, inherited: false };
    const mayBeUnset = counted[1] === undefined && scope.isInChildProcess;
    const number = name === "$" || name === "PPID" ? PROCESS_ID : NUMBER;
    const value = scope.choices.pickValue(mayBeUnset ? [number, ""] : [number], () => UNKNOWN);
    return { value, inherited: false };
  }
  if (name === "#") return { value: countOf(itemsOf(scope.get(ARGUMENTS))), inherited: false };
  if (name === "BASH_SOURCE" && !scope.sometimes(name)) return find(frame, "0", 0);
  const isArgument = name === "@" || name === "*" || POSITION.test(name);
  const at = isArgument ? (POSITION.test(name) ? Number(name) - 1 : "all") : index;
  const own = scope.get(isArgument ? ARGUMENTS : name);
  // A name that the call fills from `mktemp` is its own, so it is unset where that did not happen.
  const isOwnName =
    own === undefined &&
    scope.alternatives(name).some((value) => typeof value === "string" && isTemporary(value));
  if (typeof own === "string" && !isKnown(own)) noteUnseen(machine, name);
  let stored = own ?? (isOwnName ? [] : isArgument ? UNKNOWN : machine.variable(name));
  if (!isArgument && scope.alternatives(attributeKey(name)).includes("converts")) stored = blurred([stored]);
  machine.trace.spend(listOf(stored).reduce((sum, item) => sum + item.length + 1, 0));
  const value =
    at === "all"
      ? itemsOf(stored)
      : at === 0 && typeof stored === "string"
        ? stored
        : itemAt(frame, itemsOf(stored), at);
  return { value, inherited: own === undefined && !isOwnName };
}

const countOf = (items: readonly string[]): string => (items.includes(GAP) ? UNKNOWN : String(items.length));

function required(frame: Frame, { value, inherited }: Found): Value {
  const mayBeUnset = value === undefined || inherited || (typeof value === "string" && isOpaque(value));
  if (mayBeUnset && frame.machine.scope.sometimes(NOUNSET)) mayAbort(frame);
  return value ?? "";
}

export const lookUp = (frame: Frame, name: string): Value => required(frame, find(frame, name, 0));

function indexOf(frame: Frame, index: Word | undefined): number | "all" | undefined {
  if (!index) return 0;
  if (index.text === "@" || index.text === "*") return "all";
  const position = expandInteger(frame, index);
  if (position !== undefined && position < 0) mayAbort(frame);
  return position;
}

/** `${!name}` reads the variable that another one names. */
function indirect(frame: Frame, { value }: Found): Found {
  if (typeof value === "string" && (isName(value) || POSITION.test(value))) return find(frame, value, 0);
  const text = listOf(value).join(" ");
  runSubscript(frame, text);
  calculate(frame, text);
  mayAbort(frame);
  return {
    value: blurred([value, ANY_TEXT, ...frame.machine.scope.alternatives(text.split("[", 1)[0] ?? "")]),
    inherited: false,
  };
}

/** A word comes back when the expansion is to be replaced by its operand. */
export function expandParameter(frame: Frame, part: ParameterExpansionPart): Value | Word {
  const { parameter, prefix, index, operation } = part;
  if (operation?.type === "Names") return shuffled([UNKNOWN]);
  let found = find(frame, parameter, indexOf(frame, index));
  if (prefix === "#") {
    const value = required(frame, found);
    if (typeof value !== "string") return countOf(value);
    return isExact(value) && /^[ -~]*$/.test(value) ? String(value.length) : UNKNOWN;
  }
  if (prefix === "!") {
    const { value } = found;
    if (typeof value === "object" && index && !operation)
      return value.includes(GAP) ? shuffled([UNKNOWN]) : value.map((_, at) => String(at));
    found = indirect(frame, found);
  }
  if (operation?.type === "Default") return withDefault(frame, part, operation, found);
  const value = required(frame, found);
  if (!operation) return value;
  const before = here(frame);
  const result = operate(frame, part, operation, found.value === undefined ? undefined : value);
  // The operands of an unset variable are not expanded, so what they assign may not happen.
  resume(frame, [before, here(frame)]);
  return result;
}

function operate(
  frame: Frame,
  part: ParameterExpansionPart,
  operation: NonNullable<ParameterExpansionPart["operation"]>,
  given: Value | undefined,
): Value {
  const value = given ?? "";
  if (operation.type === "Slice") return slice(frame, part, operation, value);
  if (operation.type === "Unknown") {
    runExpansions(frame, operation);
    frame.machine.emit("unknown", "a parameter expansion could not be parsed", {});
  }
  const change = textChange(frame, operation);
  if (given === undefined) return "";
  return typeof value === "string"
    ? change(value)
    : value.map((item) => (item === GAP ? item : change(item)));
}

function withDefault(
  frame: Frame,
  { parameter, prefix, index }: ParameterExpansionPart,
  { operator, operand }: Operation<"Default">,
  { value = [], inherited }: Found,
): Value | Word {
  const items = listOf(value);
  const text = items.join("");
  const action = operator.at(-1);
  let isMissing: boolean | undefined =
    items.length === 0 || (operator.length === 2 && items.length === 1 && text === "");
  // A default is taken to apply to a variable that the call did not set, unless it usually has a value.
  if (inherited && text.replace(GAP, "") === UNKNOWN && (action === "-" || action === "=")) isMissing = true;
  else if (
    isOpaque(text) ||
    (inherited && !/^(?:HOME|PWD)$/.test(parameter)) ||
    (items.length > 1 && text === "")
  )
    isMissing = frame.machine.scope.choices.pickValue([false, true], () => undefined);

  if (isMissing === undefined) {
    let given = "";
    maybe(frame, () => {
      given = expandText(frame, operand);
      if (action === "=") frame.machine.scope.forget(parameter, given);
    });
    return blurred([given, action === "+" ? "" : value]);
  }

  if (action === "+")
    return isMissing
      ? typeof value === "string" || items.length === 0
        ? emptyLike(parameter, index)
        : [""]
      : operand;
  if (!isMissing) return value;
  if (action === "-") return operand;
  const given = expandText(frame, operand);
  if (action === "?") {
    mayExit(frame, false);
    frame.machine.scope.markUnreachable();
    return inherited ? value : UNKNOWN;
  }
  if (!isName(parameter)) mayAbort(frame);
  else if (prefix || index)
    frame.machine.scope.forget(prefix ? frame.machine.variable(parameter) : parameter, given);
  else store(frame, parameter, given);
  return isName(parameter) ? lookUp(frame, parameter) : given;
}

const emptyLike = (parameter: string, index: Word | undefined): Value =>
  parameter === "@" || index?.text === "@" ? [] : "";

function slice(
  frame: Frame,
  { parameter }: ParameterExpansionPart,
  operation: Operation<"Slice">,
  value: Value,
): Value {
  const start = operation.offset.text.trim() === "" ? 0 : expandInteger(frame, operation.offset);
  const length = operation.length ? expandInteger(frame, operation.length) : Number.POSITIVE_INFINITY;
  if (length !== undefined && length < 0) mayAbort(frame);
  if (typeof value === "string") {
    if (start === undefined || length === undefined || !isExact(value) || /[^\0-~]/.test(value)) {
      const isGlimpse =
        !isKnown(value) &&
        (start === 0 || (start ?? 0) < 0) &&
        length !== undefined &&
        length >= 0 &&
        length <= HARMLESS_PREFIX;
      const isEnding = !isKnown(value) && start !== undefined && start < 0 && start >= -HARMLESS_PREFIX;
      return isGlimpse || isEnding ? UNKNOWN : blurred([value]);
    }
    return start < -value.length ? "" : value.slice(start).slice(0, length);
  }
  const items = parameter === "@" || parameter === "*" ? [frame.machine.variable("0"), ...value] : value;
  // With one item it may be a plain variable, of whose text this takes a part.
  const mayBeText = items === value && items.length === 1;
  if (start === undefined || length === undefined || length < 0 || mayBeText) return shuffled(value);
  if (items.includes(GAP))
    return start >= 0 && !operation.length
      ? frame.machine.scope.choices.pick(listsFrom(items, start))
      : shuffled(value);
  return start < -items.length ? [] : items.slice(start).slice(0, length);
}
