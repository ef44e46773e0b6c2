import type { Target } from "../effect.js";
import type { Machine } from "../machine.js";
import { namesThisMachine } from "../network.js";
import { matchesPattern } from "../paths/glob.js";
import { isKnown } from "../text.js";
import { parseConnection } from "./connection.js";
import { digest, wasMade } from "./memory.js";

/** What one flag, variable or file says about a target. It holds no value, so it may be stored. */
export interface Sign {
  /** For people: `--context`, `$DATABASE_URL`. */
  source: string;
  /** Left out by a name that does not say where the thing is. */
  on?: Target;
  /** A policy says where it is. */
  byPolicy?: true;
  /** Its name says that it is for development, staging or tests. */
  isRehearsal?: boolean;
  /** It is the name of a task, which says where the task ends up, and not where each of its steps runs. */
  isTaskName?: true;
  /** The policy's host patterns that it matches. */
  hosts?: string[];
  /** Tells one server from another. */
  server?: string;
  /** Tells one context, profile or workspace from another. */
  name?: string;
  /** The database, container, cluster or namespace acted on, which the session may have made. */
  thing?: string;
  database?: "test" | "any";
}

const PRODUCTION =
  /(?<![a-z])(?<!(?:non?|not|pre)[-_]?)(?:(?:db|pg|sql|web|app|api)?(?:prod|prd|production)(?:db|pg|sql|web|app|api|srv|server|cluster)?|live(?!\.com|[-_](?:reload|server|preview|share)))(?![a-z])(?![-_](?:copy|clone|like|test|sandbox|staging|dump|snapshot)(?![a-z]))/;
const REHEARSAL =
  /(?<![a-z])(?:dev|development|stag(?:e|ing)|stg|test(?:ing)?|qa|uat|sandbox|preview|local)(?![a-z])/;
const TEST_DATABASE = /(?<![a-z])(?:test(?:s|ing|db)?|e2e|te?mp|scratch)(?![a-z])|^:memory:$/;
const MAX_NAME = 512;

const spaced = (name: string): string =>
  name
    .slice(0, MAX_NAME)
    .replace(/(?<=[a-z])(?=[A-Z])/g, "-")
    .toLowerCase();

function byPolicy({ trace }: Machine, name: string): Target | undefined {
  const { environments } = trace.options;
  const lower = name.slice(0, MAX_NAME).toLowerCase();
  return (["production", "local", "other"] as const).find((target) =>
    environments?.[target]?.some((pattern) => matchesPattern(pattern.toLowerCase(), lower)),
  );
}

/** `usual` is where it is when neither the policy nor the name says. */
export function signOfName(machine: Machine, source: string, name: string, usual?: Target): Sign {
  const words = spaced(name);
  const stated = byPolicy(machine, name);
  const on = stated ?? (PRODUCTION.test(words) ? "production" : usual);
  return {
    source,
    on,
    name: digest(name),
    isRehearsal: on !== "production" && REHEARSAL.test(words),
    ...(stated && { byPolicy: true }),
  };
}

export const thingOf = (kind: string, name: string): string | undefined =>
  isKnown(name) && name !== "" ? digest(`${kind} ${name}`) : undefined;

export function signOfDatabase(machine: Machine, source: string, name: string): Sign {
  const database = isKnown(name) && TEST_DATABASE.test(spaced(name)) ? "test" : "any";
  return { ...signOfName(machine, source, name), database, thing: thingOf("database", name) };
}

const USUAL_PORTS = /^(?:5432|3306|27017|6379)$/;

/** An empty host is this machine's own socket. `family` tells apart servers on their usual ports. */
export function signOfHost(machine: Machine, source: string, given: string, port = "", family = ""): Sign {
  const host = given.toLowerCase().replace(/\.$/, "");
  const isLocal = host === "" || host[0] === "/" || namesThisMachine(host) || host === "host.docker.internal";
  const sign = isLocal
    ? { source, on: byPolicy(machine, `localhost:${port}`) ?? "local" }
    : signOfName(machine, source, host, "other");
  const isOwn =
    sign.on === "local" && machine.site.place === undefined && wasMade(machine, "", thingOf("port", port));
  return {
    ...sign,
    ...(isOwn && { on: "own" }),
    hosts: machine.trace.options.hosts?.filter((pattern) =>
      matchesPattern(pattern, isLocal ? "localhost" : host),
    ),
    server: digest(`${family.slice(0, 5)} ${isLocal ? "" : host}:${USUAL_PORTS.test(port) ? "" : port}`),
  };
}

/** To SQLAlchemy, a path after only three slashes is relative. */
const ABSOLUTE_FILE = /^(?:file:(?:\/\/)?|sqlite3?(?:\+\w+)?:\/\/\/)(\/[^/?][^?]*)/;

/** Undefined when the text is no URL or connection string. */
export function signsOfAddress(machine: Machine, source: string, text: string): Sign[] | undefined {
  const found = parseConnection(text);
  if (!found) return undefined;
  const { scheme, host, port, database } = found;
  const server = signOfHost(machine, source, host, port, scheme || "postgres");
  if (database === "") return [server];
  const file = ABSOLUTE_FILE.exec(text)?.[1];
  const isScratch = file !== undefined && isKnown(file) && machine.files.describe(file).zone === "scratch";
  return [server, { ...signOfDatabase(machine, source, database), ...(isScratch && { database: "test" }) }];
}

export const somewhereElse = (source: string): Sign => ({ source, on: "other" });

export const isProduction = ({ on }: Sign): boolean => on === "production";

/** A file's or folder's name is only a hint, which counts unless something surer says that this is not production. */
export function withHints(signs: readonly Sign[], hints: readonly Sign[]): Sign[] {
  const isSettled = signs.some(({ on, isRehearsal }) => isRehearsal || on === "local" || on === "own");
  return isSettled ? [...signs] : [...signs, ...hints.filter(isProduction)];
}
