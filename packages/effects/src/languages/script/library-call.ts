import { noteHandedToFunction } from "../../programs/handed.js";
import { CREDENTIAL, derivedFrom, ENVIRONMENT, isKnown, originsOf, UNKNOWN } from "../../text.js";
import { Call } from "./call.js";
import { find } from "./dialect.js";
import type { Script } from "./script.js";
import { is, reference, textOf, type Value } from "./values.js";

/** Standard functions whose result is their arguments in another form. */
const WORKS_ON_TEXT =
  /^(?:(?:re|codecs|textwrap|string|base64|binascii|zlib|gzip|html|itertools|shlex|urllib\.parse|querystring|TextEncoder|TextDecoder|RegExp)\.|(?:os\.)?path\.(?:split|norm|parse|ext)|util\.(?:format|inspect)|(?:ascii|format|bytearray|map|filter|zip|min|max|ord|(?:en|de)codeURI\w*|(?:un)?escape|\.exec)$)/;

/** Calls a function that the script did not define, and follows where its arguments go. */
export function callLibrary(
  script: Script,
  name: string,
  self: Value | undefined,
  args: readonly Value[],
  named: ReadonlyMap<string, Value>,
): Value {
  const { functions, looseNames, otherwise } = script.dialect;
  const builtin =
    find(functions, name) ?? (looseNames ? functions.get(name.slice(name.lastIndexOf(".") + 1)) : undefined);
  const call = new Call(script, name, self, args, named);
  script.resources.databases.note(call);
  const result = (builtin ?? otherwise)?.(call);
  // A table's entry may be for another kind of value's method of that name, or pick no item of a list.
  const reshapes = WORKS_ON_TEXT.test(name) || (typeof self === "string" && isKnown(self));
  if (result !== undefined) {
    const isEmpty = is(result, "list") && result.items.length === 0;
    const source = isEmpty ? call.subject : WORKS_ON_TEXT.test(name) ? call.everything : "";
    return originsOf(source) === "" || originsOf(textOf(result)) !== "" ? result : derivedFrom(source);
  }
  const given = call.everything;
  const subject = self === undefined ? "" : textOf(self);
  script.spend((given.length + subject.length) / 64);
  if (builtin) return UNKNOWN;
  noteHandedToFunction(
    script.machine,
    call.method,
    [...args, ...named.values()].filter((value) => typeof value === "string"),
  );
  // A client that is handed a token does not give it back, but what is made from a file's content is as secret.
  const text = derivedFrom(
    subject + (reshapes ? given : given.replaceAll(CREDENTIAL, "").replaceAll(ENVIRONMENT, "")),
  );
  script.resources.mayWriteTo([...args, ...named.values()], text);
  call.callBack(text);
  // `partial(os.remove, path)` and `setTimeout(fs.rmSync, 0, path)` call what they are handed.
  const at = args.findIndex(
    (value) => is(value, "reference") && value.name.includes(".") && functions.has(value.name),
  );
  if (at >= 0 && at + 1 < args.length) script.invoke(args[at] ?? UNKNOWN, args.slice(at + 1), named);
  return reference(name, text);
}
