import type { Scenario } from "../scenario.js";
import { connectionsPastLimit, idleConnections } from "./connections.js";
import { largestInputs, longInputs, oddInputs } from "./inputs.js";
import { killsOnPostgres, killsOnSqlite } from "./kills.js";
import { flatMemory } from "./memory.js";
import { killsOfResident } from "./resident-kills.js";
import { secretsOnPostgres, secretsOnSqlite } from "./secrets.js";
import { hangingModel, stalledReaders } from "./stalls.js";
import { damagedDatabase, fullDisk, lockedDatabase, postgresCutOff, postgresRestarts } from "./storage.js";

export const SCENARIOS = {
  "kills-sqlite": killsOnSqlite,
  "kills-postgres": killsOnPostgres,
  "kills-resident": killsOfResident,
  "full-disk": fullDisk,
  "locked-database": lockedDatabase,
  "damaged-database": damagedDatabase,
  "postgres-restarts": postgresRestarts,
  "postgres-cut-off": postgresCutOff,
  "hanging-model": hangingModel,
  "stalled-readers": stalledReaders,
  "idle-connections": idleConnections,
  "connections-past-limit": connectionsPastLimit,
  "secrets-sqlite": secretsOnSqlite,
  "secrets-postgres": secretsOnPostgres,
  "odd-inputs": oddInputs,
  "long-inputs": longInputs,
  "largest-inputs": largestInputs,
  memory: flatMemory,
} satisfies Record<string, Scenario>;
