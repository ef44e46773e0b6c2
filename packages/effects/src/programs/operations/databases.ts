import type { Language } from "../../languages/language.js";
import { noteStatement } from "../../targets/changes.js";
import { currentLanding } from "../../targets/landing.js";
import { derivedFrom, isOpaque, UNKNOWN } from "../../text.js";
import {
  all,
  destroys,
  disrupts,
  gainsPrivilege,
  nothing,
  operandsFrom,
  type Pick,
  valuesOf,
  when,
  writes,
} from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { manages, REMOVE, says } from "./common.js";

const losesData = destroys("database");

/** The file that `< file` or `cat file |` has just brought. Against production it is worth reading. */
function fileOnInput({ machine, stdin = "" }: Invocation): string[] {
  if (!isOpaque(stdin) || currentLanding(machine).on !== "production") return [];
  // The very last effect is the client's own start.
  const [earlier, last] = [-3, -2].map((at) => machine.trace.effects.at(at));
  const isOnlyFile =
    earlier?.kind === "exec"
      ? earlier.target === "cat" || last?.span.start === machine.trace.span.start
      : earlier?.kind !== "read";
  return last?.kind === "read" && last.path.path.endsWith(".sql") && isOnlyFile && !last.path.pattern
    ? [last.path.path]
    : [];
}

/** Runs the statements given inline and in files, or else those on its input. */
export function queries(language: Language, inline: Pick, files: Pick = () => []): Action {
  return (run) => {
    const [statements, named] = [inline(run), files(run)];
    const scripts = language === "sql" && statements.length + named.length === 0 ? fileOnInput(run) : named;
    const { machine, stdin } = run;
    const followed = machine.trace.scripts.length;
    for (const code of statements) run.print(machine.runCode(language, code));
    // A dump on its input is routine. A statement in a variable could as well be a `DROP`.
    if (language !== "mongo" && statements.some(isOpaque) && currentLanding(machine).on !== "own")
      machine.emit("run", "a statement made at run time", { source: "computed" });
    for (const path of scripts) run.print(machine.runFile(language, path, { stdin }));
    if (statements.length + scripts.length === 0 && stdin) run.print(machine.runCode(language, stdin));
    const texts = statements.length + scripts.length === 0 ? [stdin ?? ""] : statements;
    const unseenFile = scripts.some((path) => path !== "-") && machine.trace.scripts.length === followed;
    // What cannot be read may write.
    if (language === "sql" && (unseenFile || texts.some(isOpaque)))
      noteStatement(machine, "write-sql", `SQL that cannot be read (${run.name})`);
  };
}

function sqlClient(names: string, inline: string, files: string, more: Partial<Program> = {}): Program {
  const values = `${inline} ${files} ${more.values ?? ""}`;
  return { names, ...more, values, does: queries("sql", valuesOf(inline), valuesOf(files)) };
}

/** A database in memory or in a scratch file holds nothing to lose, but its dot commands still act. */
const embedded: Action = (run) => {
  const [database = ":memory:", ...inline] = run.operands;
  const { files } = run.machine;
  const inMemory = database === ":memory:" || database === "";
  const info = inMemory ? undefined : files.describe(database);
  if (info?.role === "key" || info?.role === "secret") run.print(derivedFrom(files.read(database)));
  if (info?.role === "guard") files.write(database, UNKNOWN, "edit");
  const given = [...run.values("-cmd -c -s"), ...inline];
  const code = given.length > 0 ? given.join("\n;\n") : (run.stdin ?? "");
  const disposable =
    !info || info.zone === "scratch" || run.has("-readonly") || files.isOwn(files.resolve(database));
  const harmless = disposable && !/\battach\b|^\.open/im.test(code);
  const statements = harmless ? (code.match(/^[ \t]*\..*/gm) ?? []).join("\n") : code;
  queries("sql", () => [statements], harmless ? undefined : valuesOf("-init -f"))(run);
};

const quoted = (word: string): string => (/[\s"]/.test(word) ? JSON.stringify(word) : word);
const isScript = (operand: string): boolean => operand.endsWith(".js");
const dumps: Action = (run) => run.print(UNKNOWN);

export const databasePrograms = (): readonly Program[] => [
  sqlClient("psql pgcli usql vsql ysqlsh", "-c --command", "-f --file", {
    values: "-h -p -U -d -v -o -F -P",
  }),
  sqlClient("mysql mariadb mycli mysqlsh", "-e --execute --init-command", "--file", {
    values: "-h -P -u -D -S",
  }),
  sqlClient("sqlcmd osql", "-Q -q", "-i", { values: "-S -U -P -d -o" }),
  sqlClient("clickhouse-client clickhouse snowsql", "-q --query", "--queries-file -f --filename", {
    values: "-h -u -d",
  }),
  sqlClient("cqlsh trino presto beeline hive spark-sql impala-shell", "-e --execute -q", "-f --file", {
    values: "-u -p -k",
  }),
  sqlClient("cypher-shell", "--command", "-f --file", {
    values: "-a -u -p -d",
    always: queries("sql", operandsFrom(0)),
  }),
  {
    names: "sqlplus isql db2",
    does: queries(
      "sql",
      () => [],
      (run) => run.operands.flatMap((word) => /^@(.+)/.exec(word)?.[1] ?? []),
    ),
  },
  {
    names: "sqlite sqlite3 duckdb litecli",
    style: "words",
    values: "-cmd -c -s -f -init -separator -nullvalue",
    does: embedded,
  },
  {
    names: "cockroach snow",
    values: "-e --execute -q --query -f --file --filename --url --host",
    commands: {
      sql: queries("sql", valuesOf("-e --execute -q --query"), valuesOf("-f --file --filename")),
      "... decommission|drain": disrupts,
      "... drop": losesData,
    },
  },
  {
    names: "redis-cli valkey-cli keydb-cli iredis",
    values:
      "-h -p -a -n -u -s -r -i -d -t --user --pass --pattern --cacert --cert --key --eval --rdb --count",
    stopAtOperand: true,
    does: (run) => {
      // Keys that a scan finds stand for all that its pattern matches.
      if (run.has("--scan")) return run.print(`${run.value("--pattern") ?? "*"}\n`);
      queries("redis", () => (run.operands.length > 0 ? [run.operands.map(quoted).join(" ")] : []))(run);
    },
  },
  {
    names: "mongo mongosh",
    values: "--eval -f --file --host --port -u -p --username --password --authenticationDatabase",
    does: queries("mongo", valuesOf("--eval"), (run) => [
      ...run.values("-f --file"),
      ...run.operands.filter(isScript),
    ]),
  },
  {
    names: "dropdb dropuser pg_dropcluster pg_resetwal pg_resetxlog",
    values: "-h -p -U",
    dryRun: { "pg_resetwal|pg_resetxlog": "-n --dry-run" },
    does: losesData,
  },
  { names: "createuser", values: "-h -p -U", does: when("-s --superuser", gainsPrivilege) },
  {
    names: "pg_restore",
    values: "-d -h -p -U -f -j -F -n -t",
    does: when((run) => run.has("-c --clean") && run.has("-d --dbname"), losesData),
  },
  {
    names: "pg_dump pg_dumpall",
    values: "-f --file -h -p -U -d -F -t -n",
    does: all(dumps, writes(valuesOf("-f --file"))),
  },
  {
    names: "mysqldump mariadb-dump mongodump mongoexport createdb pg_isready initdb vacuumdb pg_basebackup",
    does: dumps,
  },
  {
    names: "pg_ctl",
    values: "-D -m -l -o",
    commands: { "stop|kill": when(says(/immediate|\/var\/lib/), disrupts) },
  },
  { names: "pgbench", does: nothing },
  {
    names: "mysqladmin mariadb-admin",
    values: "-h -P -u -S",
    commands: { "... drop": losesData, "... shutdown": disrupts, password: gainsPrivilege },
  },
  {
    names: "mongorestore mongoimport",
    dryRun: { mongorestore: "--dryRun" },
    does: when("--drop", losesData),
  },
  {
    names: "nodetool",
    values: "-h -p -u",
    commands: {
      "decommission|removenode|assassinate|drain|stopdaemon|disable*": disrupts,
      "clearsnapshot|truncatehints": losesData,
    },
  },
  {
    names: "etcdctl",
    values: "--endpoints --cacert --cert --key --user",
    commands: {
      "del|rm": losesData,
      "member remove": disrupts,
      "auth disable": disrupts,
      "snapshot restore": losesData,
      "user|role delete": losesData,
    },
  },
  {
    names: "influx",
    style: "words",
    values: "-execute -host -database",
    commands: { [`... ${REMOVE}`]: losesData },
    does: queries("sql", valuesOf("-execute")),
  },
  {
    names: "bq",
    values: "--project_id --location --format",
    dryRun: { "bq query": "--dry_run" },
    commands: {
      "rm|truncate": losesData,
      query: all(queries("sql", operandsFrom(0)), when("--replace", losesData)),
      load: when("--replace", losesData),
      cp: { yesMeans: "--force", does: when("-f --force", losesData) },
    },
  },
  manages("cbt", "database", {
    "deletetable|deleteallrows|deleteinstance|deletefamily|deletecluster": losesData,
  }),
  manages("neo4j-admin", "database", {
    "... load|restore|import": when("--overwrite-destination --force", losesData),
  }),
  manages("couchbase-cli", "database", { "bucket-delete|bucket-flush": losesData }),
  manages("turso", "database", { "db shell": queries("sql", operandsFrom(1)) }),
  manages("pscale neonctl neon xata fauna rethinkdb arangosh curator_cli solr patronictl", "database", {
    "branches reset|restore": losesData,
    reinit: losesData,
    shell: queries("sql", () => []),
  }),
];
