import { type Command, Option } from "commander";
import type { SettingFlags } from "../config/read.js";

export interface ServerFlags {
  host?: string;
  port?: string;
  gatewayHost?: string;
  gatewayPort?: string;
  udsPath?: string;
  trajectoryDbPath?: string;
  trajectoryRetentionSeconds?: string;
  sslCertfile?: string;
  sslKeyfile?: string;
  channels?: string;
  auth: boolean;
}

/** The flags that `start` and `gateway` share. */
export function addServerFlags(command: Command): Command {
  return command
    .option("--host <address>", "listen on this address (default 127.0.0.1); also --gateway-host")
    .option("--port <port>", "listen on this port (default 8080; 0 picks one); also --gateway-port")
    .addOption(new Option("--gateway-host <address>").hideHelp())
    .addOption(new Option("--gateway-port <port>").hideHelp())
    .option("--uds-path <file>", "the socket for the harness and hooks")
    .option("--trajectory-db-path <file>", "the SQLite database")
    .option("--trajectory-retention-seconds <n>", "how long records are kept")
    .option("--ssl-certfile <file>", "serve TLS with this PEM certificate")
    .option("--ssl-keyfile <file>", "and this PEM key")
    .option("--channels <file>", "send approvals to the chat channels in this JSON file")
    .option("--no-auth", "need no token at all, so that any local program can approve");
}

export function serverSettings(flags: ServerFlags): SettingFlags {
  return {
    CS_HTTP_HOST: flags.host ?? flags.gatewayHost,
    CS_HTTP_PORT: flags.port ?? flags.gatewayPort,
    CS_UDS_PATH: flags.udsPath,
    CS_TRAJECTORY_DB_PATH: flags.trajectoryDbPath,
    AHP_TRAJECTORY_RETENTION_SECONDS: flags.trajectoryRetentionSeconds,
    AHP_SSL_CERTFILE: flags.sslCertfile,
    AHP_SSL_KEYFILE: flags.sslKeyfile,
    CS_CHANNELS_FILE: flags.channels,
  };
}
