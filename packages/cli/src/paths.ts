import { isAbsolute, join, resolve } from "node:path";

export interface PathSettings {
  CS_STATE_DIR?: string;
  CS_UDS_PATH?: string;
  CS_TRAJECTORY_DB_PATH?: string;
  XDG_STATE_HOME?: string;
}

export interface StatePaths {
  home: string;
  stateDir: string;
  socket: string;
  database: string;
  operatorToken: string;
  /** Where a running gateway leaves its process id and address. */
  gatewayInfo: string;
  /** Where the resident judge writes its warnings. */
  judgeLog: string;
  /** A version 1 hook journal, until it is imported. */
  journal: string;
  checkpoints: string;
  /** This machine's place in a team, and its copy of the team's policy. */
  membership: string;
  teamPolicy: string;
  /** A link to the state directory that has joined a team. No setting moves it. */
  teamLink: string;
}

/** Env files expand nothing, so a leading `~` arrives as typed. */
export function expandPath(path: string, home: string): string {
  return resolve(path === "~" || path.startsWith("~/") ? join(home, path.slice(1)) : path);
}

/** Where ClawSentry keeps its private files. Nothing is created. */
export function statePaths(settings: PathSettings, home: string): StatePaths {
  const chosen = (path: string | undefined) => (path?.trim() ? expandPath(path.trim(), home) : undefined);
  const xdg = settings.XDG_STATE_HOME;
  const stateDir =
    chosen(settings.CS_STATE_DIR) ??
    join(xdg && isAbsolute(xdg) ? xdg : join(home, ".local/state"), "clawsentry");
  return {
    home,
    stateDir,
    socket: chosen(settings.CS_UDS_PATH) ?? join(stateDir, "gateway.sock"),
    database: chosen(settings.CS_TRAJECTORY_DB_PATH) ?? join(stateDir, "clawsentry.db"),
    operatorToken: join(stateDir, "operator-token"),
    gatewayInfo: join(stateDir, "gateway.json"),
    judgeLog: join(stateDir, "judge.log"),
    journal: join(stateDir, "journal"),
    membership: join(stateDir, "team.json"),
    teamPolicy: join(stateDir, "team-policy.yaml"),
    teamLink: join(home, ".local/state/clawsentry-team"),
    checkpoints: join(stateDir, "checkpoints"),
  };
}
