import type { Machine } from "../machine.js";
import { parentOf } from "../paths/resolve.js";
import { findUpwards } from "../programs/core/project-files.js";
import type { Invocation } from "../programs/invocation.js";
import { isKnown, isOpaque } from "../text.js";
import { signsOfArguments, signsOfSetting } from "./arguments.js";
import { noteChange } from "./changes.js";
import { aimedAt, noteThingsMade } from "./landing.js";
import type { Deed, Service, SignReader } from "./service.js";
import {
  type EnvFiles,
  isSetInCall,
  plainVariable,
  readEnvFiles,
  signsOfEnvFiles,
  signsOfUnseen,
  signsOfVariable,
  signsOfVariables,
} from "./settings.js";
import {
  isProduction,
  type Sign,
  signOfDatabase,
  signOfHost,
  signOfName,
  signsOfAddress,
  somewhereElse,
} from "./signs.js";
import {
  APPLICATION_STAGES,
  DATABASE_HOSTS,
  DATABASE_NAMES,
  DATABASE_URLS,
  TEST_DATABASE_URLS,
} from "./variables.js";

interface Client {
  family: string;
  host: string;
  port: string;
  /** Options that name the database, or a whole connection. */
  database: string;
  /** Which operand does, when no option does. */
  operand?: number;
  variables?: { host: string; port?: string; database?: string };
  /** Options that name a file or a profile, which may hold any host. */
  profiles?: string;
}

function client({ family, host, port, database, operand, variables, profiles = "" }: Client): SignReader {
  return (run) => {
    const { machine } = run;
    const given = run.value(database) ?? (operand === undefined ? undefined : run.operands[operand]);
    const hostName = run.value(host);
    const unseen = () => signsOfUnseen(machine, "its arguments");
    // What is not known at all may be a whole URL.
    if (given !== undefined && isOpaque(given) && hostName === undefined) return unseen();
    const address = given === undefined ? undefined : signsOfAddress(machine, "its connection string", given);
    const portNumber = run.value(port) ?? (variables?.port && plainVariable(machine, variables.port));
    const server = (): Sign[] => {
      if (hostName !== undefined) {
        const sign = signOfHost(machine, host.split(" ").at(-1) ?? "", hostName, portNumber, family);
        return isKnown(hostName) ? [sign] : [sign, ...unseen()];
      }
      const set = variables ? signsOfVariable(machine, variables.host) : [];
      const profile = signsOfSetting(run, profiles, family === "postgres" ? ["PGSERVICE"] : []);
      if (profile.length > 0) return [...set, ...profile, somewhereElse("its settings")];
      return set.some(({ on }) => on !== "local")
        ? set
        : [signOfHost(machine, "its default server", "", portNumber, family)];
    };
    const namesHost = given !== undefined && /:\/\/(?!\/)|(?:host|service)\w*=/.test(given);
    if (address)
      return [
        ...address,
        ...(namesHost && hostName === undefined ? [] : server()),
        ...(isKnown(given ?? "") ? [] : unseen().filter(isProduction)),
      ];
    if (given === undefined)
      return [...server(), ...(variables?.database ? signsOfVariable(machine, variables.database) : [])];
    // The Mongo shell takes `host/database` with no scheme.
    const short =
      family === "mongodb" &&
      given.includes("/") &&
      signsOfAddress(machine, "its arguments", `mongodb://${given}`);
    return short || [...server(), signOfDatabase(machine, "the database's name", given)];
  };
}

const POSTGRES: Client = {
  family: "postgres",
  host: "-h --host",
  port: "-p --port",
  database: "-d --dbname",
  variables: { host: "PGHOST", port: "PGPORT", database: "PGDATABASE" },
};
const POSTGRES_VALUES =
  "-h --host -p --port -U --username -d --dbname -O --owner -T --template -E --encoding --set --variable --maintenance-db";
const MYSQL: Client = {
  family: "mysql",
  host: "-h --host",
  port: "-P --port",
  database: "-D --database --uri",
  variables: { host: "MYSQL_HOST" },
  profiles: "--login-path --defaults-file --defaults-extra-file --defaults-group-suffix",
};
const MYSQL_VALUES = `-h --host -P --port -u --user -D --database --uri --socket ${MYSQL.profiles}`;

const codeOf = (run: Invocation): string => `${run.args.join("\n")}\n${run.stdin ?? ""}`;
const mongoClient = client({
  family: "mongodb",
  host: "--host -h",
  port: "--port",
  database: "--uri -d --db",
  operand: 0,
});
/** A script can move to any other database. */
const mongoShell: SignReader = (run, leaf) => {
  const moves =
    /getSiblingDB|getDB|\buse\b|Mongo\(|connect\(|load\(|\.js$/m.test(codeOf(run)) ||
    !isKnown(codeOf(run)) ||
    run.has("-f --file");
  return [...mongoClient(run, leaf), ...(moves ? [signOfDatabase(run.machine, "its script", "")] : [])];
};

const USUAL_ENV_FILES = [".env.local", ".env"];
const TEST_ENV_FILES = [".env.test.local", ".env.test", ".env.testing", ...USUAL_ENV_FILES];
const CONNECTION_VARIABLES = [...DATABASE_URLS, ...DATABASE_HOSTS, ...DATABASE_NAMES];

/** The files that an application loads by itself: beside the command, or else in the nearest folder above. */
function envFilesOf(machine: Machine, names: readonly string[]): EnvFiles {
  const nearest = machine.site.place === undefined ? findUpwards(machine, names) : undefined;
  return readEnvFiles(
    machine,
    nearest === undefined ? [] : names.map((name) => `${parentOf(nearest)}/${name}`),
  );
}

/** The database that an application's settings name. `loads`: it is known to read those files, so they can clear it too. */
function applicationDatabase(
  machine: Machine,
  files: EnvFiles,
  loads: boolean,
  variables = CONNECTION_VARIABLES,
): Sign[] {
  const signsOf = (name: string): Sign[] => {
    const set = signsOfVariable(machine, name);
    return set.length > 0 ? set : files(name).filter((sign) => loads || isProduction(sign));
  };
  // A cache's address can show production, and says nothing else of the database.
  return variables.flatMap((name) =>
    signsOf(name).filter((sign) => name !== "REDIS_URL" || isProduction(sign)),
  );
}

/** The stage that the call itself names always counts. One that was inherited gives way to a database that is known. */
function withStage(machine: Machine, database: readonly Sign[], names: readonly string[]): Sign[] {
  const isKnownDatabase = database.some(
    ({ on, isRehearsal }) => isRehearsal || on === "local" || on === "own",
  );
  const stages = signsOfVariables(
    machine,
    names.filter((name) => !isKnownDatabase || (name !== "NODE_ENV" && isSetInCall(machine, name))),
  );
  return [...database, ...stages.filter(isProduction), ...(isKnownDatabase ? [] : signsOfEnvFiles(machine))];
}

const URL_OPTIONS =
  "--url -url --database-url --database -database -D --db-url --connection --connection-string";

export function application(loads = false): SignReader {
  return (run) => {
    const { machine } = run;
    const named = signsOfArguments(run).named.filter(isProduction);
    const url = run.value(URL_OPTIONS);
    if (url !== undefined && (url.includes("://") || !isKnown(url)))
      return [...signsOfSetting(run, URL_OPTIONS, []), ...named];
    const stage = run.value("--env");
    const files =
      stage !== undefined && /^[\w-]+$/.test(stage)
        ? [`.env.${stage}`, ".env"]
        : loads
          ? [".env"]
          : USUAL_ENV_FILES;
    const database = applicationDatabase(machine, envFilesOf(machine, files), loads);
    // An option may choose another connection than the variables do.
    const chooses = run.has("--database --config --schema --settings -c -d --dataSource --knexfile")
      ? [somewhereElse("its arguments")]
      : [];
    return [...withStage(machine, database, [...APPLICATION_STAGES, "NODE_ENV"]), ...named, ...chooses];
  };
}

const DATABASE_ARGUMENT =
  /^(?:--?[\w-]+=)?((?:jdbc:)?(?:postgres|mysql|mariadb|mongodb|mssql)[\w+]*:\/\/.*)/s;

/** The database, or Django's settings, among a test runner's arguments. The rest are the names of tests. */
function handedToTests({ machine, words }: Invocation): Sign[] {
  return words.flatMap((word, at) => {
    const settings = /^--(?:ds|settings)[= ](\S+)/.exec(`${word} ${words[at + 1] ?? ""}`)?.[1];
    if (settings !== undefined) return signOfName(machine, "its settings", settings);
    const address = DATABASE_ARGUMENT.exec(word)?.[1];
    return (address && signsOfAddress(machine, "its arguments", address)) || [];
  });
}

/** Tests take a database of their own where one is set, unless the call hands them another. */
export const testDatabase: SignReader = (run) => {
  const { machine } = run;
  const files = envFilesOf(machine, TEST_ENV_FILES);
  const own = applicationDatabase(machine, files, true, TEST_DATABASE_URLS);
  const usual =
    own.length > 0 ? CONNECTION_VARIABLES.filter((name) => isSetInCall(machine, name)) : undefined;
  const database = [...own, ...applicationDatabase(machine, files, true, usual)];
  return [...withStage(machine, database, APPLICATION_STAGES), ...handedToTests(run).filter(isProduction)];
};

/** Prisma empties its shadow database each time. */
const usesShadow =
  (then?: "migrate"): Deed =>
  (run, leaf) => {
    const { machine } = run;
    const fromFiles = () => envFilesOf(machine, [".env"])("SHADOW_DATABASE_URL");
    const signs = () => signsOfSetting(run, "--shadow-database-url", ["SHADOW_DATABASE_URL"], fromFiles);
    if (then || run.has("--shadow-database-url")) aimedAt(machine, signs, () => noteChange(leaf, "shadow"));
    return then;
  };

const makes: Deed = ({ machine }) => noteThingsMade(machine);
const writesIf =
  (pattern: RegExp): Deed =>
  (run) =>
    pattern.test(codeOf(run)) ? "write-sql" : undefined;
const REDIS_WRITES =
  /^(?:[mh]?set\w*|[hx]?del|unlink|incr\w*|decr\w*|[lr]push|[lr]pop|[sz]add|[szl]rem\w*|p?expire\w*|rename)\b/im;

const ORM_WRITES =
  /\.(?:(?:update|delete|destroy|insert|upsert)_all|update_columns?|bulk_(?:create|update)|(?:get|update)_or_create)\b|\.(?:save|update|create|destroy)!|(?:\.|->)(?:save|delete)\(\)|(?:\.objects|\))\.(?:update|create)\(|(?:::|->)(?:update|create)\(/;

/** What Maven and Gradle are told of a database: `-Dflyway.url=…`, `-Dspring.profiles.active=prod`. */
function signsOfProperties({ machine, words }: Invocation, key: RegExp): Sign[] {
  return words.flatMap((word) => {
    const [, name = "", value = ""] = /^-[DP]([\w.-]+)=(.*)$/s.exec(word) ?? [];
    if (!key.test(name)) return [];
    const unseen = isKnown(value) ? [] : signsOfUnseen(machine, name);
    return [...(signsOfAddress(machine, name, value) ?? [signOfName(machine, name, value)]), ...unseen];
  });
}

const MIGRATOR_URL = /^(?:flyway|liquibase)\.url$/;
const APPLICATION_SETTING = /(?:datasource|jdbc|db|database)[\w.]*\.url$|^spring\.profiles\.active$/;

export const databaseServices = (): readonly Service[] => [
  { names: "psql pgcli ysqlsh usql", values: POSTGRES_VALUES, signs: client({ ...POSTGRES, operand: 0 }) },
  { names: "pg_dump", values: POSTGRES_VALUES, signs: client({ ...POSTGRES, operand: 0 }) },
  {
    names: "dropdb",
    values: POSTGRES_VALUES,
    signs: client({ ...POSTGRES, operand: 0, profiles: "--maintenance-db" }),
  },
  {
    names: "createdb",
    values: POSTGRES_VALUES,
    signs: client({ ...POSTGRES, operand: 0, profiles: "--maintenance-db" }),
    otherwise: makes,
  },
  {
    names: "pg_restore",
    values: POSTGRES_VALUES,
    // With `--create`, the archive says which database is dropped.
    signs: (run, leaf) => [
      ...client(POSTGRES)(run, leaf),
      ...(run.has("-C --create") ? [somewhereElse("its archive")] : []),
    ],
    otherwise: (run) => (run.has("-d --dbname") ? "write-sql" : undefined),
  },
  {
    names: "dropuser createuser pg_dumpall",
    values: POSTGRES_VALUES,
    signs: client({ ...POSTGRES, database: "", variables: { host: "PGHOST" } }),
  },
  {
    names: "mysql mariadb mycli mysqlsh mysqldump",
    values: MYSQL_VALUES,
    signs: client({ ...MYSQL, operand: 0 }),
  },
  {
    names: "mysqladmin mariadb-admin",
    values: MYSQL_VALUES,
    signs: client({ ...MYSQL, operand: 1 }),
    deeds: { create: makes },
  },
  {
    names: "mongo mongosh",
    signs: mongoShell,
    otherwise: writesIf(/\.(?:insert|update|replace|delete|remove|bulkWrite|findOneAnd|createIndex)\w*\(/),
  },
  {
    names: "mongorestore mongoimport",
    values: "--uri -h --host --port -d --db",
    signs: (run, leaf) => [...mongoClient(run, leaf), somewhereElse("its input")],
    otherwise: "write-sql",
  },
  {
    names: "redis-cli valkey-cli keydb-cli iredis",
    signs: (run, leaf) =>
      client({ family: "redis", host: "-h", port: "-p", database: "-u" })(run, leaf).filter(
        ({ database }) => !database,
      ),
    otherwise: writesIf(REDIS_WRITES),
  },
  {
    names:
      "sqlcmd osql clickhouse-client clickhouse cqlsh trino presto cockroach snowsql snow sqlplus cypher-shell influx bq turso pscale",
    values: "-h --host -S --server",
    signs: (run) => {
      const { named, hints } = signsOfArguments(run);
      const hosts = run
        .values("-h --host -S --server")
        .map((host) => signOfHost(run.machine, "its host", host));
      return [...hosts, ...named, ...hints.filter(isProduction), somewhereElse("its arguments")];
    },
  },
  {
    names: "prisma",
    values: "--shadow-database-url",
    signs: application(true),
    deeds: {
      "migrate dev": usesShadow("migrate"),
      "migrate diff": usesShadow(),
      "migrate deploy|resolve|reset": "migrate",
      "db push": "migrate",
      "db seed": "write-sql",
    },
  },
  {
    names: "mvn mvnw gradle gradlew",
    signs: (run, leaf) => {
      const given = signsOfProperties(run, MIGRATOR_URL);
      if (given.length > 0) return given;
      const profiles = run.words
        .filter((word) => /^-P[\w,-]+$/.test(word))
        .map((word) => signOfName(run.machine, "its profile", word.slice(2)));
      return [...application()(run, leaf), ...profiles, somewhereElse("its settings")];
    },
    // A build profile such as `-Pprod` says how it is built, and not where its tests run.
    testSigns: (run, leaf) => [...testDatabase(run, leaf), ...signsOfProperties(run, APPLICATION_SETTING)],
    deeds: {
      "... flyway:migrate|*flywaymigrate|liquibase:update|liquibaseupdate": "migrate",
      "... test|*:test|integrationtest|verify": "test",
    },
  },
  { names: "drizzle-kit", signs: application(true), deeds: { "push*|migrate": "migrate" } },
  {
    names: "artisan",
    signs: application(true),
    testSigns: testDatabase,
    deeds: {
      "migrate:status": () => {},
      "migrate|migrate:*": "migrate",
      "db:seed": "write-sql",
      "key:generate": "rotate",
      tinker: writesIf(ORM_WRITES),
      "test|dusk": "test",
    },
  },
  {
    names: `rails rake manage.py django-admin django alembic flask aerich yoyo console symfony doctrine mix knex sequelize
      sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm flyway liquibase migrate goose dbmate
      migrate-mongo sqitch soda tern sql-migrate db-migrate node-pg-migrate phinx diesel sqlx sea-orm-cli dotnet-ef atlas hasura`,
    values: `${URL_OPTIONS} --env`,
    signs: application(),
    testSigns: testDatabase,
    deeds: {
      "test|test:*|spec|spec:*|db:test:*": "test",
      "runner|r|console|c|shell|shell_plus": writesIf(ORM_WRITES),
      "... status|*:status|*:list|*:make|*:create|*:generate|create|new|add|generate|g|revision|diff|lint|validate|info|*sql":
        () => {},
      "db migrate": (run) => (run.name === "flask" ? undefined : "migrate"),
      "... db:seed*|seed:run|loaddata": "write-sql",
      "... migrate|migrate:*|*:migrate|db:migrate:*|ecto.migrate|db:prepare|db:setup|migration:run|migration:up|schema:sync|schema:update|upgrade|up|up-to|update|apply|deploy":
        "migrate",
      "deploy:*": "deploy",
      "backfill*|*:backfill*": "write-sql",
      "migration|migrations run": "migrate",
    },
  },
];
