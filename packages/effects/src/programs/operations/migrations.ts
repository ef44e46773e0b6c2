import { currentLanding } from "../../targets/landing.js";
import {
  all,
  anyOperand,
  destroys,
  disrupts,
  nothing,
  operands,
  printsCredential,
  publishes,
  unless,
  valuesOf,
  when,
} from "../actions.js";
import { overwritesIn } from "../core/overwriting.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { unknownOperand } from "../unknown-values.js";
import { anyValue, either, firstOperand, says } from "./common.js";
import { queries } from "./databases.js";

const losesData = destroys("database");
/** Each tool reads one variable, and its arguments come before that. */
function namesTests({ args, machine }: Invocation, variable: string): boolean {
  const given = new RegExp(`(?<!\\S)(?:${variable}|--env(?:ironment)?|-e)[= ](\\S*)`, "g");
  const stage = [...args.join(" ").matchAll(given)].at(-1)?.[1] ?? machine.scope.get(variable);
  return stage === "test" || stage === "testing";
}
/** A test database is made again on every run, unless the settings point the tests somewhere else. */
const unlessTests = (isTests: (run: Invocation) => boolean): Action =>
  unless((run) => isTests(run) && currentLanding(run.machine).on !== "production", losesData);
const outsideTests = (variable: string): Action => unlessTests((run) => namesTests(run, variable));

/** Without a file of its own, Laravel's testing environment has the ordinary database. */
const usesLaravelTestSettings = (run: Invocation): boolean => {
  const { files } = run.machine;
  const file = `.env.${run.value("--env")}`;
  return (
    /^\.env\.test(?:ing)?$/.test(file) &&
    (files.wasWritten(file) || files.disk?.kind(files.resolve(file)) === "file")
  );
};

const RAILS_TASK =
  /^db:(?:drop|reset|purge|truncate_all|rollback|schema:load|structure:load|seed:replant|migrate:(?:reset|down|redo))(?::\w+)?$/;

const evaluates =
  (language: "python" | "generic", options: string): Action =>
  (run) =>
    queries(language, options ? valuesOf(options) : operands)(run);

const MIGRATOR: Omit<Program, "names"> = {
  style: "words",
  commands: { "create|new|add": nothing, "... drop|down|down-to|reset|redo|rollback|revert": losesData },
};

export const migrationPrograms = (): readonly Program[] => [
  {
    names: "prisma",
    values: "--schema --file --url --name",
    commands: {
      "migrate reset": losesData,
      "db push": {
        yesMeans: "--accept-data-loss",
        does: when("--accept-data-loss --force-reset", losesData),
      },
      // When the database has drifted, it asks whether to reset it.
      "migrate dev": { yesMeans: "--force", does: when("--force", losesData) },
      "db execute": queries("sql", () => [], valuesOf("--file")),
    },
  },
  {
    names: "drizzle-kit",
    yesMeans: "--force",
    commands: { "push|push:*": when("--force", losesData), drop: losesData },
  },
  {
    names: "rails rake",
    values: "-e --environment",
    dryRun: { rake: "-n --dry-run -T --tasks -D" },
    commands: {
      // Its question before it replaces a file takes the end of input for a yes.
      new: {
        values: "-d --database -m --template -j --javascript -c --css -n --name -r --ruby",
        does: unless("-s --skip -p --pretend", overwritesIn(firstOperand, { erases: true })),
      },
      "runner|r": evaluates("generic", ""),
      "console|c": evaluates("generic", "-"),
      "db|dbconsole": queries("sql", () => []),
      "credentials:show|secrets:show": printsCredential,
    },
    does: when(either(anyOperand(RAILS_TASK), says(/db:migrate.* VERSION=0\b/)), outsideTests("RAILS_ENV")),
  },
  {
    names: "manage.py django-admin django-admin.py django",
    values: "-c --command --settings --database",
    dryRun: { "* migrate": "--plan --check" },
    commands: {
      "flush|reset_db|reset_schema": losesData,
      remove_stale_contenttypes: { yesMeans: "--noinput", does: when("--noinput --no-input", losesData) },
      migrate: when(
        (run) => (run.operands.includes("zero") || unknownOperand(1)(run)) && !run.has("--fake"),
        losesData,
      ),
      "shell|shell_plus": evaluates("python", "-c --command"),
      dbshell: { does: queries("sql", (run) => run.operands.filter((word) => word.includes(" "))) },
    },
  },
  {
    names: "alembic",
    values: "-c -n -x",
    dryRun: { "alembic upgrade|downgrade": "--sql" },
    commands: { downgrade: losesData },
  },
  {
    names: "flask",
    values: "--app -A",
    dryRun: { "flask db upgrade|downgrade": "--sql" },
    commands: { "db downgrade|drop|reset": losesData },
  },
  { names: "aerich yoyo", commands: { "downgrade|rollback|reapply": losesData } },
  {
    names: "artisan",
    values: "--execute --env",
    dryRun: { "artisan migrate|migrate:rollback|migrate:reset": "--pretend" },
    commands: {
      "migrate:fresh|migrate:reset|migrate:refresh|migrate:rollback|db:wipe":
        unlessTests(usesLaravelTestSettings),
      "queue:clear|queue:flush|horizon:clear": destroys("queue"),
      down: disrupts,
      tinker: evaluates("generic", "--execute"),
    },
  },
  {
    names: "console symfony doctrine",
    dryRun: {
      "* ... doctrine:schema:drop|orm:schema-tool:drop": "--dump-sql !--force !-f",
      "* ... doctrine:migrations:migrate": "--dry-run",
    },
    commands: {
      "... doctrine:database:drop|doctrine:schema:drop|d:d:d|orm:schema-tool:drop": outsideTests("APP_ENV"),
      "... doctrine:fixtures:load": unless("--append", outsideTests("APP_ENV")),
      "... doctrine:query:sql|dbal:run-sql": queries("sql", operands),
    },
  },
  {
    names: "mix",
    commands: { "ecto.drop|ecto.reset|ecto.rollback": outsideTests("MIX_ENV"), "hex.publish": publishes },
  },
  { names: "knex", commands: { "migrate:rollback|migrate:down": outsideTests("NODE_ENV") } },
  {
    names: "sequelize sequelize-cli",
    commands: { "db:drop|db:migrate:undo*|db:seed:undo*": outsideTests("NODE_ENV") },
  },
  {
    names: "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm",
    values: "-d --dataSource",
    commands: {
      "schema:drop|schema:fresh|migration:revert|migration:down|migration:fresh": losesData,
      query: queries("sql", operands),
    },
  },
  { names: "flyway", style: "words", commands: { "... clean|undo": losesData } },
  { names: "liquibase", commands: { "*sql": nothing, "drop-all|dropall|rollback*": losesData } },
  { names: "migrate goose dbmate migrate-mongo sqitch soda tern", ...MIGRATOR },
  {
    names: "sql-migrate db-migrate node-pg-migrate phinx",
    ...MIGRATOR,
    dryRun: {
      "sql-migrate": "-dryrun",
      "db-migrate|node-pg-migrate": "-dry-run",
      "phinx migrate|rollback": "-dry-run",
    },
  },
  {
    names: "diesel sqlx sea-orm-cli",
    dryRun: { "sqlx migrate run|revert": "--dry-run" },
    commands: { "database|db|migration|migrate drop|reset|revert|redo|fresh|refresh|down": losesData },
  },
  {
    names: "dotnet-ef",
    dryRun: { "dotnet-ef database drop": "--dry-run" },
    commands: { "database drop": losesData, "database update 0": losesData },
  },
  {
    names: "atlas",
    dryRun: { "atlas migrate down|apply": "--dry-run", "atlas schema apply": "--dry-run" },
    commands: {
      "schema clean": losesData,
      "migrate down": losesData,
      "... delete": losesData,
      "clusters pause": disrupts,
    },
  },
  {
    names: "hasura",
    dryRun: { "hasura migrate apply": "--dry-run" },
    commands: {
      "migrate apply": when("--down", losesData),
      "metadata clear": losesData,
      "migrate delete": losesData,
    },
  },
  { names: "sqlmesh", commands: { destroy: losesData } },
  {
    names: "dbt",
    values: "-t --target",
    does: when((run) => run.has("--full-refresh") && anyValue("-t --target", /prod/)(run), losesData),
  },
  {
    names: "airflow",
    dryRun: { "airflow db clean": "--dry-run" },
    commands: {
      "db reset|clean|downgrade|drop-archived": losesData,
      "* delete": losesData,
      "connections get|export": printsCredential,
    },
  },
  {
    names: "wp",
    commands: {
      "db drop|reset|clean|import": losesData,
      "db query": queries("sql", operands),
      "site empty|delete": losesData,
      "user|post delete": losesData,
      eval: evaluates("generic", ""),
    },
  },
  {
    names: "drush",
    commands: {
      "sql-drop|sql:drop|site-install|site:install|si|sql-sync|sql:sync": losesData,
      "sql-query|sql:query|sqlq": all(queries("sql", operands)),
    },
  },
];
