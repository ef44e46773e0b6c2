/** Where a connection string leads, without its user, password or options. */
export interface Connection {
  /** Empty for `key=value` text. */
  scheme: string;
  /** Empty for a socket, a file, or a string that names none. */
  host: string;
  port: string;
  database: string;
}

const MAX_LENGTH = 4096;
const SERVER = /^(\[[^\]]*\]|[^/?#:;,]*)(?::(\d*))?(?:,[^/?#;]*)?(?:\/([^?#;]*))?(?:[?#;](.*))?$/s;

function setting(text: string, names: string): string | undefined {
  return new RegExp(`(?:^|[\\s;&?])(?:${names})\\s*=\\s*['"]?([^\\s;&'"]*)`, "i").exec(text)?.[1];
}

function withSettings(connection: Connection, text: string): Connection {
  const [host = "", port] = (setting(text, "hostaddr|host|server|data source|service") ?? connection.host)
    .replace(/^tcp:/, "")
    .split(/,(?=\d+$)/);
  return {
    scheme: connection.scheme,
    host: /^(?:\/|%2F)/i.test(host) ? "" : host.toLowerCase(),
    port: setting(text, "port") ?? port ?? connection.port,
    database: setting(text, "dbname|database(?:name)?|initial catalog") ?? connection.database,
  };
}

/** Reads a URL, or text such as `host=db dbname=shop`. Undefined if it is neither. */
export function parseConnection(text: string): Connection | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const file = /^(?:file|sqlite3?)(?:\+\w+)?:\/*([^?]*)/i.exec(text)?.[1];
  if (file !== undefined) return { scheme: "file", host: "", port: "", database: file.replace(/^.*\//, "") };
  const [, scheme, rest = ""] = /^(?:jdbc:)?([a-z][\w+.-]*):\/\/(.*)$/is.exec(text) ?? [];
  if (scheme === undefined) {
    const found = withSettings({ scheme: "", host: "", port: "", database: "" }, text);
    return found.host || found.database ? found : undefined;
  }
  // A password may hold any character, so the server follows the last `@`, unless that is in the options.
  const options =
    /^(?:[^@]*@)?[\w.-]*(?::\d+)?(?:\/[\w.-]*)?[?;](?=\w+=)/.exec(rest)?.[0].length ?? rest.length;
  const server = SERVER.exec(rest.slice(rest.lastIndexOf("@", options) + 1));
  if (!server) return undefined;
  const [, host = "", port = "", database = "", query = ""] = server;
  return withSettings({ scheme: scheme.toLowerCase(), host, port, database }, query);
}
