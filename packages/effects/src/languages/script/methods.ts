import { derivedFrom, ENVIRONMENT, isKnown, originsOf, UNKNOWN } from "../../text.js";
import { request, same, unknown, variable } from "./builtins.js";
import type { Builtin, Call, Library } from "./call.js";
import { BRACE_HOLES, format, isMatch, nameTest } from "./operators.js";
import {
  either,
  is,
  isNamed,
  itemsOf,
  listOf,
  optionsOf,
  reference,
  textOf,
  textsOf,
  type Value,
} from "./values.js";

const STATEMENT =
  /^\s*(?:--|\/\*|(?:drop|truncate|delete|update|alter|grant|revoke|with|create|begin|do|select|insert|copy|set)\s)/i;
const MAX_REMEMBERED_SQL = 1024;
/** Longer results are given up, so that repeated replacing cannot grow without bound. */
const MAX_GROWTH = 1 << 20;

const IN_MEMORY = /["'/]:memory:["'?]|sqlite:\/\/["']/;
const STORED =
  /\.(?:db|sqlite3?|duckdb)["']|\b(?:postgres|mysql|mariadb|mongodb|mssql|redis)[\w+]{0,20}:\/\/|psycopg|pymysql|asyncpg|pymongo|DATABASE_URL|(?:sqlite3|duckdb)\.connect\((?!\s{0,40}["']:memory:)/;

/** A database in memory holds nothing to lose, so a script that names no other is a test. */
const usesMemory = ({ script }: Call): boolean => script.mentions(IN_MEMORY) && !script.mentions(STORED);

export const losesData: Builtin = (call) => {
  if (usesMemory(call)) return;
  call.script.resources.databases.use(call, () =>
    call.machine.emit("destroy", `${call.name.replace(/^\./, "")}()`, { domain: "database" }),
  );
};

export const runsSql: Builtin = (call) => {
  const sql = call.args.map(textOf).find((text) => STATEMENT.test(text));
  if (sql !== undefined && !usesMemory(call)) {
    const { resources } = call.script;
    resources.databases.use(call, () => call.machine.runCode("sql", resources.createdTables + sql));
    const created = /^\s*create table (?!if )["`]?\w{1,64}["`]?(?=\s*\()/i.exec(sql)?.[0];
    if (created && resources.createdTables.length < MAX_REMEMBERED_SQL)
      resources.createdTables += `${created.trim()};`;
  }
  call.callBack(UNKNOWN);
};

const isEmptyFilter = (value: Value | undefined): boolean =>
  value === undefined ||
  (is(value, "table") &&
    [...value.entries].every(
      ([key, inner]) => key === "where" && is(inner, "table") && inner.entries.size === 0,
    ));

const losesAllRows: Builtin = (call) => {
  const filtered = /\.(?:where|filter\w*|find\w*|limit)\./.test(call.name);
  if (isEmptyFilter(call.args[0]) && call.named.size === 0 && !filtered) losesData(call);
};

const CLOUD_CLIENT =
  /^(?:boto3|google\.cloud|azure|kubernetes|docker|@aws-sdk|aws-sdk|@google-cloud|@azure|@kubernetes|@octokit|github|Aws)\b/;
const CLOUD_REMOVAL =
  /^(?:begin_|batch_?)?(?:delete|terminate|purge|destroy)(?!_?(?:message|tag|namespaced_?pod))/i;

const TAKES_FILE = /^(?:read|load|parse|add|upload|put)(?!_?(?:dotenv|env|cert|verify))/i;

function isSecretFile({ machine }: Call, path: Value | undefined): path is string {
  if (typeof path !== "string" || !/^[^\s:]{0,300}[./][^\s:]{1,300}$/.test(path)) return false;
  return /^(?:key|secret|guard)$/.test(machine.files.describe(path).role);
}

/** Judges a call that no table lists: a removal through an SDK or ORM, a request, or the use of a secret file. */
export const byName: Builtin = (call) => {
  const { name, method, machine } = call;
  const [path] = call.args;
  if (TAKES_FILE.test(method) && isSecretFile(call, path)) return derivedFrom(machine.files.read(path));
  if (/^git\.Repo\.git\./.test(name)) return machine.exec(["git", method, ...call.args.flatMap(textsOf)]);
  if (CLOUD_CLIENT.test(name) && CLOUD_REMOVAL.test(method))
    call.machine.emit("destroy", `${name}()`, { domain: "cloud" });
  else if (CLOUD_CLIENT.test(name) && /^get_?secret_?value/i.test(method))
    return call.machine.credential(`${name}()`);
  else if (/\.objects\.all\.delete$|\.query\.delete$/.test(name)) losesData(call);
  else if (/^(?:get|post|put|patch|delete)$/i.test(method) && /^https?:\/\//.test(call.text(0, "url"))) {
    return request(call, method.toUpperCase(), call.text(0, "url"));
  }
  return undefined;
};

const eachItem: Builtin = (call) => {
  const [work] = call.args.filter((value) => is(value, "closure") || is(value, "reference"));
  return work === undefined
    ? UNKNOWN
    : call.script.overItems(call.self ?? UNKNOWN, (item) => call.script.invoke(work, [item]));
};

/** The items that pass a test, as far as the test is one of their names. */
export function filtered(call: Call, items: Value, test: (item: Value) => Value): Value {
  const kept = call.script.overItems(items, (item) => {
    const outcome = test(item);
    if (typeof item !== "string" || !isMatch(outcome)) return listOf([item]);
    return listOf(optionsOf(outcome).map((match) => item.replace(/\*$/, () => textOf(match))));
  });
  return listOf(itemsOf(kept).flatMap(itemsOf));
}

export const replaces: Builtin = (call) => {
  const { subject } = call;
  const [from, to] = [call.text(0), call.text(1)];
  if (!isKnown(subject + from) || from === "" || subject.length * to.length > MAX_GROWTH * from.length)
    return derivedFrom(subject + to);
  return subject.replaceAll(from, () => to);
};

const splits: Builtin = (call) => {
  const { subject } = call;
  const separator = call.args.length > 0 ? call.text(0) : call.method === "splitlines" ? "\n" : /\s+/;
  if (typeof separator === "string" && !isKnown(separator)) return derivedFrom(subject);
  // An unknown part may hold the separator, so any piece from there on may be a part of it.
  let origins = "";
  const pieces = (typeof separator === "string" && separator !== "\n" ? subject : subject.trim()).split(
    separator,
  );
  return listOf(
    pieces.map((piece) => {
      const carried = piece + origins;
      origins = originsOf(carried);
      return carried;
    }),
  );
};

const adds: Builtin = (call) => {
  if (!is(call.self, "list")) return byName(call);
  const spreads = call.method === "extend";
  for (const value of call.args.flatMap((each) => (spreads ? itemsOf(each) : [each])))
    call.self.items.push(value);
  return UNKNOWN;
};

const entries = ({ self }: Call): [string, Value][] =>
  is(self, "table") ? [...self.entries] : [[UNKNOWN, derivedFrom(textOf(self))]];

/** Methods of strings, lists, files, sockets and database clients, as most languages spell them. */
export const COMMON_METHODS: Library = {
  ".encode .decode .toString .to_s .as_posix .copy .sort .flat .close .end .catch .finally .toArray": (
    call,
  ) => {
    if (call.method === "end" && call.args.length > 0)
      COMMON_METHODS[".write .writelines .puts .sendall .sendto .send"]?.(call);
    return same(call);
  },
  ".strip .rstrip .trim .trimEnd .chomp": (call) =>
    call.args.length > 0 ? derivedFrom(call.subject) : call.subject.trim(),
  "file.read file.readline process.read response.read": (call) => call.subject,
  ".split .splitlines": splits,
  ".replace .replaceAll": replaces,
  ".format": (call) => format(call.subject, BRACE_HOLES, call.args, call.named),
  ".join": (call) => {
    const [separator, parts] = is(call.self, "list")
      ? [call.args[0] ?? ",", call.self]
      : [call.self, call.args[0]];
    return is(parts, "list")
      ? textsOf(parts).join(textOf(separator))
      : derivedFrom(call.subject + call.everything);
  },
  ".concat": (call) =>
    is(call.self, "list")
      ? listOf([call.self, ...call.args].flatMap((value) => (is(value, "list") ? value.items : [value])))
      : call.subject + call.args.map(textOf).join(""),
  ".reverse": (call) =>
    is(call.self, "list") ? listOf(call.self.items.toReversed()) : derivedFrom(call.subject),
  ".append .push .extend .add": adds,
  ".endswith .endsWith .end_with?": (call) =>
    nameTest(
      call.self,
      textsOf(call.args[0]).map((suffix) => `*${suffix}`),
    ),
  ".startswith .startsWith .start_with?": (call) =>
    nameTest(
      call.self,
      textsOf(call.args[0]).map((prefix) => `${prefix}*`),
    ),
  ".includes .exists .count .find .index environ.keys environ.setdefault environ.pop environ.update": unknown,
  ".forEach .map .each .flatMap": eachItem,
  ".filter .select": (call) => {
    const [test] = call.args;
    if (!is(test, "closure")) return reference(call.name, derivedFrom(call.subject));
    return filtered(call, call.self ?? UNKNOWN, (item) => call.script.invoke(test, [item]));
  },
  ".then": (call) =>
    call.args[0] === undefined ? UNKNOWN : call.script.invoke(call.args[0], [call.self ?? UNKNOWN]),
  ".items": (call) => listOf(entries(call).map((entry) => listOf(entry))),
  ".values": (call) => listOf(entries(call).map(([, value]) => value)),
  "environ.items": () => listOf([listOf(["*", ENVIRONMENT])]),
  "environ.get environ.fetch": variable,
  ".get": (call) =>
    is(call.self, "table")
      ? either([call.script.member(call.self, call.text(0)), ...call.args.slice(1)])
      : (byName(call) ?? reference(call.name, derivedFrom(call.subject))),
  ".write .writelines .puts .sendall .sendto .send": (call) => {
    const { resources } = call.script;
    const text = call.text(0);
    if (isNamed(call.self, "writer")) resources.write(call.self, text);
    else if (/std(?:out|err)\.\w+$/i.test(call.name)) resources.print(text);
    else if (/sock|net|http|request/i.test(call.name)) resources.send(text);
    else resources.mayWriteTo(call.args, UNKNOWN);
  },
  "writer.truncate": (call) => call.machine.files.write(call.subject, call.args.length > 0 ? "" : UNKNOWN),
  ".execute .executescript .executemany .exec_driver_sql .query .raw .sql .unsafe .$executeRaw .$executeRawUnsafe .$queryRawUnsafe .prepare .run .exec":
    (call) => {
      runsSql(call);
      return reference(call.name, derivedFrom(call.subject));
    },
  ".dropDatabase .drop_database .dropCollection .drop_collection .dropAllUsers .dropUser .drop_all .flushall .flushdb .flushAll .flushDb .dropTable .dropSchema":
    losesData,
  ".drop": (call) => (call.args.length + call.named.size === 0 ? losesData(call) : derivedFrom(call.subject)),
  ".deleteMany .delete_many .delete_all .destroy_all": losesAllRows,
  ".updateMany .update_many .remove": (call) => (is(call.args[0], "table") ? losesAllRows(call) : undefined),
};
