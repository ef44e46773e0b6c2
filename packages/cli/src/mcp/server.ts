import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { expandVariables } from "@clawsentry/common/config";
import type { SignIn } from "@clawsentry/mcp";
import type { Config } from "../config/read.js";
import { UsageError } from "../index.js";
import { openBrowser } from "../open-browser.js";
import { expandPath } from "../paths.js";
import { warn } from "../terminal/process.js";
import { serverIdOf } from "./tool-memory.js";

export interface ServerFlags {
  url?: string;
  header?: string[];
  clientId?: string;
  clientSecret?: string;
  callbackPort?: string;
  scope?: string;
}

/** The server is what is being guarded, so it gets none of the guard's credentials. */
const CREDENTIALS = /^CS_(\w+_(TOKEN|KEY)|DATABASE_URL)$/;

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The folders that a command names: as words, as options' values, or in the line that it gives a shell. */
function foldersIn(words: readonly string[], cwd: string, { paths, environment }: Config): string[] {
  const filled = words.map((word) =>
    word.replace(/\$\{?(\w+)\}?/g, (whole, name) => environment[name] ?? whole),
  );
  const parts = filled.flatMap((word) => [
    word,
    word.slice(word.indexOf("=") + 1),
    ...word.split(/["']/),
    ...word.split(/[\s"'=,:;]+/),
  ]);
  const named = parts
    .filter(Boolean)
    .map((part) => (part.startsWith("~") ? expandPath(part, paths.home) : resolve(cwd, part)));
  return [...new Set(named)].filter((path) => path !== cwd && isFolder(path));
}

function signInThrough({ paths, environment }: Config): SignIn {
  return {
    folder: join(paths.stateDir, "mcp-logins"),
    waits: true,
    show(page, server) {
      console.error(`clawsentry mcp: to sign in to ${server.host}, open ${page}`);
      openBrowser(page.href, warn, environment.BROWSER);
    },
  };
}

function remoteServer(
  { url = "", header = [], clientId, clientSecret, callbackPort, scope }: ServerFlags,
  config: Config,
) {
  const filled = (text: string | undefined, flag: string) =>
    expandVariables(text, config.environment, [flag]) as string;
  const headers = header.map((line) => {
    const [, name, value] = /^\s*([\w-]+)\s*:\s*(.*?)\s*$/.exec(filled(line, "--header")) ?? [];
    if (!name) throw new UsageError("--header takes 'Name: value', on one line");
    return [name, value];
  });
  const oauth = { clientId, clientSecret: filled(clientSecret, "--client-secret"), callbackPort, scope };
  return { url, headers: Object.fromEntries(headers), oauth };
}

/** The server that the proxy is to guard, and the `id` that its tools are remembered under. */
export function serverOf(words: string[], flags: ServerFlags, cwd: string, config: Config) {
  const { url, header, clientId, clientSecret, callbackPort, scope } = flags;
  if ((url === undefined) === (words.length === 0))
    throw new UsageError("Give either the server's command, after --, or --url");
  if (url !== undefined) {
    // Where it works is not known, and it may be on this machine.
    const roots = [config.paths.home];
    return {
      id: serverIdOf([url], cwd),
      server: remoteServer(flags, config),
      signIn: signInThrough(config),
      roots,
    };
  }
  if (header ?? clientId ?? clientSecret ?? callbackPort ?? scope)
    throw new UsageError("Headers and OAuth are for a server at --url");
  const env = Object.fromEntries(
    Object.entries(config.environment).filter(([name]) => !CREDENTIALS.test(name)),
  );
  return {
    id: serverIdOf(words, cwd),
    command: words,
    cwd,
    env,
    roots: foldersIn(words.slice(1), cwd, config),
  };
}
