// The database servers that a script connects to, so that its statements know where they land.

import type { Machine } from "../../machine.js";
import { noteStatement } from "../../targets/changes.js";
import { aimedAt } from "../../targets/landing.js";
import { signsOfUnseen } from "../../targets/settings.js";
import {
  isProduction,
  type Sign,
  signOfDatabase,
  signOfHost,
  signsOfAddress,
  somewhereElse,
} from "../../targets/signs.js";
import { isKnown } from "../../text.js";
import type { Call } from "./call.js";
import { is, textOf } from "./values.js";

const OPENS =
  /^(?:(?:psycopg2?|asyncpg|pymysql|MySQLdb|mysql\.connector|pyodbc|mongoose|PG)\.(?:connect|create_pool)|pg\.(?:Client|Pool)|postgres|mysql2?(?:\/promise)?\.create(?:Connection|Pool)|(?:\w+\.){0,3}(?:create_(?:async_)?engine|MongoClient|Sequelize))$/;
const LOADS_ENV_FILE = /^(?:dotenv\.(?:load_dotenv|config)|Dotenv\.load)$/;
const WRITES_DOCUMENTS = /^(?:(?:insert|update|replace|delete)_?(?:one|many)|bulk_?write)$/i;
/** With these, one connection reaches the server's other databases. */
const CHANGES_DATABASE = /["'`;]\s{0,40}use\s|select_db|changeUser|mongo/i;
const IN_A_FILE = /sqlite|duckdb/i;
const SOURCE = "its connection";
const MAX_SIGNS = 32;

function signsOfOpening(call: Call): Sign[] {
  const { machine } = call;
  const [address, host, port, database] = [
    call.option("dsn", "conninfo", "connectionString", "url", "uri") ??
      (is(call.args[0], "table") ? undefined : call.args[0]),
    call.option("host"),
    call.option("port"),
    call.option("dbname", "database", "db"),
  ].map((value) => (value === undefined ? undefined : textOf(value)));
  const signs = [
    ...((address && signsOfAddress(machine, SOURCE, address)) || []),
    ...(host === undefined ? [] : [signOfHost(machine, SOURCE, host, port, "postgres")]),
    ...(database === undefined ? [] : [signOfDatabase(machine, SOURCE, database)]),
  ];
  const isAllKnown = [...call.args, ...call.named.values()].every((value) => isKnown(textOf(value)));
  // With no host, a driver takes one from the environment.
  const isExact =
    isAllKnown &&
    (host !== undefined || /:\/\/[^/]|host=/.test(address ?? "")) &&
    !call.script.mentions(CHANGES_DATABASE);
  if (isExact && signs.length > 0) return signs;
  const unseen = isAllKnown ? [] : signsOfUnseen(machine, SOURCE);
  return [...[...signs, ...unseen].filter(isProduction), somewhereElse(SOURCE)];
}

export class Connections {
  /** By the function that opened them. What is made from a connection has a name that starts with that one. */
  private readonly opened = new Map<string, Sign[]>();

  constructor(private readonly machine: Machine) {}

  /** Looks at one call of a library function. */
  note(call: Call): void {
    const { machine, opened } = this;
    if (OPENS.test(call.name)) {
      const signs = [...(opened.get(call.name) ?? []), ...signsOfOpening(call)];
      opened.set(call.name, signs.length > MAX_SIGNS ? summaryOf(signs) : signs);
    } else if (LOADS_ENV_FILE.test(call.name) && machine.site.place === undefined) {
      const given =
        call.option("dotenv_path", "path") ?? call.args.find((arg) => !is(arg, "table")) ?? ".env";
      const { targets } = machine.trace;
      if (isKnown(textOf(given)))
        targets.envFiles = [...targets.envFiles, machine.files.resolve(textOf(given))];
    } else if (opened.size > 0 && WRITES_DOCUMENTS.test(call.method)) {
      this.use(call, () => noteStatement(machine, "write-sql", `${call.method}()`));
    }
  }

  /** Does `work`, which judges what `call` does to a database. */
  use({ name }: Call, work: () => void): void {
    const { machine, opened } = this;
    const own = [...opened].find(([opener]) => name.startsWith(`${opener}.`))?.[1];
    // One that was passed around may be any of them, or another.
    const signs = own ?? (IN_A_FILE.test(name) ? [] : summaryOf([...opened.values()].flat()));
    const { here } = machine.trace.targets;
    if (opened.size === 0 || signs.length === 0) work();
    else aimedAt(machine, () => [...signs, ...(here?.() ?? []).filter(isProduction)], work);
  }
}

const summaryOf = (signs: readonly Sign[]): Sign[] => [signs.find(isProduction) ?? somewhereElse(SOURCE)];
