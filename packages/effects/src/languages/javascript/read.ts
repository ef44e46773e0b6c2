import { UNKNOWN } from "../../text.js";
import { readTypeScript } from "../generic/read.js";
import type { Reader } from "../index.js";
import { evaluates } from "../script/builtins.js";
import { type Builtin, indexOf, type Library } from "../script/call.js";
import type { Dialect } from "../script/dialect.js";
import { byName, COMMON_METHODS, losesData } from "../script/methods.js";
import { runScript } from "../script/run.js";
import { call, name } from "../script/syntax.js";
import { is, reference } from "../script/values.js";
import { JAVASCRIPT_FUNCTIONS, JAVASCRIPT_PROPERTIES } from "./library.js";
import { moduleName, parseJavaScript } from "./syntax.js";

const runsText = evaluates(parseJavaScript);

const loads: Builtin = (call) => {
  const specifier = call.text(0);
  if (/^https?:/.test(specifier))
    return call.machine.runCode("javascript", call.machine.network.fetch(specifier));
  if (/^[./].*\.json$/.test(specifier)) return call.script.resources.read(specifier);
  if (/^[./].*\.[cm]?js$/.test(specifier)) call.machine.runFile("javascript", specifier);
  return reference(moduleName(specifier));
};

const CODE: Library = {
  "require module.require mainModule.require process.getBuiltinModule": loads,
  "eval globalThis.eval vm.runInThisContext vm.runInNewContext vm.Script": runsText,
  Function: (call) => call.script.invoke(reference("eval"), call.args.slice(-1)),
};

const disrupts: Builtin = (call) => call.machine.emit("disrupt", `${call.name}()`, {});

const MONGO_SHELL: Library = {
  ".shutdownServer rs.stepDown rs.remove": disrupts,
  ".createUser .grantRolesToUser .updateUser": (call) => {
    if (/root|AnyDatabase|__system/.test(call.everything))
      call.machine.emit("privilege", `${call.name}()`, {});
  },
  ".runCommand .adminCommand": (call) => {
    const [command = UNKNOWN] = call.args;
    const [verb] = is(command, "table") ? command.entries.keys() : [call.text(0)];
    if (/^(?:drop|dropDatabase|dropUser|dropAllUsersFromDatabase|emptycapped)$/.test(verb ?? ""))
      losesData(call);
    else if (verb === "shutdown") disrupts(call);
  },
  load: (call) => call.machine.runFile("mongo", call.text(0)),
};

function dialect(...more: Library[]): Dialect {
  const functions = indexOf(COMMON_METHODS, JAVASCRIPT_FUNCTIONS, CODE, ...more);
  return { language: "javascript", functions, properties: indexOf(JAVASCRIPT_PROPERTIES), otherwise: byName };
}

function reader(dialect: Dialect): Reader {
  return (machine, source) => {
    let parsed = true;
    const output = runScript(machine, dialect, source, (code) => {
      const tree = parseJavaScript(code);
      parsed = tree !== undefined;
      // `node -p` and the Mongo shell print the last value.
      return tree && source.path === undefined ? call(name("<result>"), [tree]) : (tree ?? name(""));
    });
    return parsed ? output : readTypeScript(machine, source, dialect);
  };
}

const RESULT: Library = {
  "<result>": ({ args: [value], script }) => {
    if (typeof value === "string" || (is(value, "reference") && value.name === "environ"))
      script.resources.print(
        typeof value === "string" ? value.replace(/[^\uFDD0-\uFDD9]+/g, "") : value.text,
      );
  },
};

export const readJavaScript = reader(dialect(RESULT));

const readMongoScript = reader(dialect(RESULT, MONGO_SHELL));

/** The shell's own `use` and `show` commands are not JavaScript. */
export const readMongo: Reader = (machine, source) =>
  readMongoScript(machine, {
    ...source,
    code: source.code.replace(/(?<=^|;)[ \t]*(?:use|show) [\w-]+/gm, ""),
  });
