import { parseConnection } from "./connection.js";

const words = (list: string): string[] => list.split(/\s+/);

/** What applications and their tools connect by. */
export const DATABASE_URLS =
  words(`DATABASE_URL DATABASE_URI DB_URL DB_URI DIRECT_URL POSTGRES_URL POSTGRES_PRISMA_URL
  POSTGRESQL_URL MYSQL_URL MONGO_URL MONGO_URI MONGODB_URL MONGODB_URI SQLALCHEMY_DATABASE_URI SPRING_DATASOURCE_URL
  FLYWAY_URL LIQUIBASE_COMMAND_URL GOOSE_DBSTRING REDIS_URL`);
export const TEST_DATABASE_URLS = words("TEST_DATABASE_URL DATABASE_URL_TEST DATABASE_TEST_URL");
export const DATABASE_HOSTS = words("DB_HOST DATABASE_HOST POSTGRES_HOST PGHOST MYSQL_HOST");
export const DATABASE_NAMES = words(
  "DB_NAME DB_DATABASE DATABASE_NAME POSTGRES_DB PGDATABASE MYSQL_DATABASE",
);
/** Which of its environments an application is started in. */
export const APPLICATION_STAGES = words(
  "RAILS_ENV RACK_ENV APP_ENV MIX_ENV FLASK_ENV DJANGO_SETTINGS_MODULE ASPNETCORE_ENVIRONMENT SPRING_PROFILES_ACTIVE",
);
export const DEPLOY_STAGES = words("ENV ENVIRONMENT STAGE DEPLOY_ENV");
export const AWS_PROFILES = words("AWS_PROFILE AWS_DEFAULT_PROFILE AWS_VAULT");
export const GOOGLE_PROJECTS = words(
  "CLOUDSDK_CORE_PROJECT CLOUDSDK_ACTIVE_CONFIG_NAME GOOGLE_CLOUD_PROJECT GOOGLE_PROJECT",
);

/** These choose which of several things a command means, and say nothing of where it is. */
export const COMPOSE_CHOICES = words(
  "COMPOSE_FILE COMPOSE_PROJECT_NAME COMPOSE_PROFILES COMPOSE_ENV_FILES COMPOSE_DISABLE_ENV_FILE COMPOSE_PATH_SEPARATOR",
);
export const AWS_CHOICES = words("AWS_REGION AWS_DEFAULT_REGION AWS_ENDPOINT_URL");
export const FORGE_CHOICES = words("GH_REPO GH_HOST GITLAB_HOST");

const ADDRESSES = [
  ...DATABASE_URLS,
  ...TEST_DATABASE_URLS,
  ...words("SHADOW_DATABASE_URL DOCKER_HOST VAULT_ADDR AWS_ENDPOINT_URL"),
];
const NAMES =
  words(`NODE_ENV PGPORT PGSERVICE KUBECONFIG HELM_KUBECONTEXT HELM_NAMESPACE DOCKER_CONTEXT TF_WORKSPACE
  TF_VAR_env TF_VAR_environment PULUMI_STACK HEROKU_APP FLY_APP CLOUDFLARE_ENV DOPPLER_CONFIG`);

/** The variables that commands read by themselves. */
export const TARGET_VARIABLES: ReadonlySet<string> = new Set(
  [
    ADDRESSES,
    NAMES,
    DATABASE_HOSTS,
    DATABASE_NAMES,
    APPLICATION_STAGES,
    DEPLOY_STAGES,
    AWS_PROFILES,
    GOOGLE_PROJECTS,
    COMPOSE_CHOICES,
    AWS_CHOICES,
    FORGE_CHOICES,
  ].flat(),
);

/** Others, which a command may be given by name: `psql $REPORTS_DB_URL`. */
const OTHER_ADDRESS = /^(?=.*(?:DATABASE|DB|POSTGRES|PG|MYSQL|MONGO|REDIS))\w{1,64}_(?:URL|URI|DSN)$/;

export function kindOfVariable(name: string): "address" | "host" | "database" | "name" | undefined {
  if (ADDRESSES.includes(name) || OTHER_ADDRESS.test(name)) return "address";
  if (DATABASE_HOSTS.includes(name)) return "host";
  if (DATABASE_NAMES.includes(name)) return "database";
  return TARGET_VARIABLES.has(name) ? "name" : undefined;
}

const MAX_VARIABLES = 64;
const PLAIN = /^[\p{L}\d ./\\:,;_~[\]-]{0,1024}$/u;
/** Stands for a value that is set, and that cannot be passed on safely. */
export const WITHHELD = "?";

function reduced(name: string, value: string): string {
  if (kindOfVariable(name) !== "address") return PLAIN.test(value) ? value : WITHHELD;
  const found = parseConnection(value);
  if (!found || !Object.values(found).every((part) => /^[\w.+:[\]-]{0,255}$/.test(part))) return WITHHELD;
  const { scheme, host, port, database } = found;
  return `${scheme || "db"}://${host}${port && `:${port}`}/${database}`;
}

/**
 * The variables of an environment that decide where commands land, for a call's `env`. An address keeps only its
 * scheme, host, port and database.
 */
export function targetVariables(
  environment: Readonly<Record<string, string | undefined>>,
): Record<string, string> {
  const picked = Object.entries(environment).filter(([name, value]) => value && kindOfVariable(name));
  // The ones that commands read by themselves are never crowded out.
  const others = picked.filter(([name]) => !TARGET_VARIABLES.has(name)).slice(MAX_VARIABLES);
  return Object.fromEntries(
    picked
      .filter((entry) => !others.includes(entry))
      .map(([name, value = ""]) => [name, reduced(name, value.trim())]),
  );
}
