import { expandPath, type StatePaths, statePaths } from "../paths.js";
import { loadSettings, readEnvFile, type SettingSource } from "../settings/index.js";
import { SETTINGS, type Settings } from "./index.js";

/** Flag values as they were typed, under the names of their settings. */
export type SettingFlags = { [Name in keyof Settings]?: string };

export interface Config {
  settings: Settings;
  paths: StatePaths;
  /** The source of each setting that is not at its default. */
  origins: Record<string, string>;
  sources: SettingSource[];
  /** The env file that was loaded. */
  envFile?: string;
  /** The process's own variables, for child processes and for files that name variables. */
  environment: Record<string, string | undefined>;
}

export interface ThisProcess {
  environment: Config["environment"];
  home: string;
}

export function readConfig(
  flags: SettingFlags,
  envFileFlag: string | undefined,
  { environment, home }: ThisProcess,
): Config {
  const named = envFileFlag ?? environment.CLAWSENTRY_ENV_FILE;
  const envFile = named ? expandPath(named, home) : undefined;
  const sources: SettingSource[] = [
    { name: "flag", variables: flags },
    { name: "environment", variables: environment },
    ...(envFile ? [{ name: envFile, variables: readEnvFile(envFile) }] : []),
  ];
  const { values: settings, origins } = loadSettings(SETTINGS, sources);
  const paths = statePaths({ ...settings, XDG_STATE_HOME: environment.XDG_STATE_HOME }, home);
  return { settings, paths, origins, sources, envFile, environment };
}

/** Names the database without its password. */
export const databaseOf = ({ settings, paths }: Config) =>
  settings.CS_DATABASE_URL ? "postgresql" : paths.database;
