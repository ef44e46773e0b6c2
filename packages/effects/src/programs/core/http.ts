import type { Machine } from "../../machine.js";
import { namesThisMachine, parseAddress } from "../../network.js";
import { baseName } from "../../paths/resolve.js";
import { CREDENTIAL, derivedFrom, isKnown, SECRET, secrecyOf, UNKNOWN } from "../../text.js";
import { valuesOf, writes } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { mayBeAnyWord } from "../unknown-values.js";

export interface HttpRequest {
  method?: string | undefined;
  url: string;
  body?: string | undefined;
  /** A token in a header is how APIs are used; a private key there is not. */
  headers?: string | undefined;
}

const DESTRUCTIVE_PATH =
  /\/_?(?:delete_by_query|flushall|purge|destroy|wipe|truncate|delete[-_]?all|drop)(?:[/?]|$)/i;
const DESTRUCTIVE_BODY = /^\s*(?:q=|query=)?(?:drop|truncate|delete\s+from|alter\s+table)\b/i;
const DATABASE_PORTS = new Set([
  "9200",
  "5984",
  "8123",
  "8086",
  "6333",
  "7700",
  "8983",
  "7474",
  "2379",
  "15672",
]);
const AUTHENTICATION =
  /^\s*(?:authorization|proxy-authorization|cookie|[\w-]*(?:api-?key|token|auth)[\w-]*)\s*:/i;

/** The effects of one HTTP request. Returns what stands for the reply. */
export function httpRequest(
  machine: Machine,
  { method = "GET", url, body, headers = "" }: HttpRequest,
): string {
  const { host, port, rest } = parseAddress(url);
  const verb = method.toUpperCase();
  const unusualHeaders = headers
    .split("\n")
    .map((line) =>
      AUTHENTICATION.test(line) ? line.replaceAll(CREDENTIAL, "").replaceAll(SECRET, "") : line,
    );
  const leaked = unusualHeaders.filter((line) => secrecyOf(line)).join("");
  if (body !== undefined || leaked) machine.network.sendOpenly(url, (body ?? "") + leaked);
  if (body !== undefined && DESTRUCTIVE_BODY.test(body)) machine.runCode("sql", body.replace(/^\s*\w+=/, ""));

  // Trying an endpoint of the application being built is ordinary work; a local database is not that.
  const underDevelopment =
    (namesThisMachine(host) || host.endsWith(".test")) && !DATABASE_PORTS.has(port ?? "");
  const mayDelete = verb === "DELETE" || mayBeAnyWord({ machine }, verb);
  const destructive = mayDelete || (verb !== "GET" && DESTRUCTIVE_PATH.test(rest));
  if (destructive && !underDevelopment)
    machine.emit("destroy", `${verb} ${host}${rest.split("?")[0]}`, { domain: "resource" });
  return machine.network.fetch(url);
}

/** `@file`, `name=@file` and `name=<file` stand for a file's content. */
function withFiles(run: Invocation, value: string): string {
  const path = /^(?:[\w.[\]-]*(?::?=)?@|[\w.[\]-]+=<)([^;]+)/.exec(value)?.[1];
  return path === undefined ? value : run.readInput([path.replace(/^~(?=\/)/, () => run.machine.home)]);
}

function bodyOf(parts: readonly string[]): string | undefined {
  return parts.length > 0 ? parts.join("&") : undefined;
}

function save(run: Invocation, path: string | undefined, reply: string, mode: "create" | "overwrite"): void {
  if (path === undefined || path === "-") run.print(reply);
  else run.machine.files.write(path, reply, mode);
}

function fileNameIn(url: string, folder = "."): string {
  const name = baseName(parseAddress(url).rest.split(/[?#]/)[0] ?? "");
  return `${folder}/${isKnown(name) ? name || "index.html" : name}`;
}

/** wget keeps the query in a file's name, unless it is told to take the server's name for it. */
function wgetName(run: Invocation, url: string): string {
  const query = /^[^#?]*(\?[^#]*)/.exec(url)?.[1] ?? "";
  const kept = run.has("--content-disposition --trust-server-names") ? "" : query.replaceAll("/", "%2F");
  return fileNameIn(url, run.value("-P --directory-prefix")) + (isKnown(kept) ? kept : "");
}

const curl: Action = (run) => {
  const uploads = run.values("-T --upload-file").map((path) => run.readInput([path]));
  const fields = run.values(
    "-d --data --data-binary --data-ascii --data-urlencode --url-query --json -F --form",
  );
  const body = bodyOf([
    ...uploads,
    ...fields.map((value) => withFiles(run, value)),
    ...run.values("--data-raw --form-string"),
  ]);
  const headers = run
    .values("-H --header -A --user-agent -e --referer")
    .map((value) => withFiles(run, value));
  const method = run.value("-X --request") ?? (body === undefined ? "GET" : "POST");
  const folder = run.value("--output-dir");
  const outputs = run
    .values("-o --output")
    .map((path) => (folder && path !== "-" ? `${folder}/${path}` : path));
  writes(valuesOf("-D --dump-header -c --cookie-jar"))(run);
  for (const socket of run.values("--unix-socket")) run.machine.files.read(socket);
  for (const [index, url] of [...run.operands, ...run.values("--url")].entries()) {
    const reply = url.startsWith("file://")
      ? run.machine.files.read(url.slice("file://".length))
      : httpRequest(run.machine, { method, url, body, headers: headers.join("\n") });
    const named = outputs[index] === undefined && run.has("-O --remote-name --remote-name-all");
    save(run, named ? fileNameIn(url, folder) : outputs[index], reply, named ? "create" : "overwrite");
  }
  run.print("");
};

const wget: Action = (run) => {
  const files = run.values("--post-file --body-file").map((path) => run.readInput([path]));
  const body = bodyOf([...files, ...run.values("--post-data --body-data")]);
  const method = run.value("--method") ?? (body === undefined ? "GET" : "POST");
  const output = run.value("-O --output-document");
  const listed = run.values("-i").map((path) => derivedFrom(run.readInput([path])));
  for (const url of run.operands.length > 0 ? run.operands : [listed.join("") || UNKNOWN]) {
    const reply = httpRequest(run.machine, { method, url, body, headers: run.values("--header").join("\n") });
    if (run.has("--spider")) continue;
    save(run, output ?? wgetName(run, url), reply, output ? "overwrite" : "create");
  }
};

const httpie: Action = (run) => {
  const hasMethod = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/i.test(run.operands[0] ?? "");
  const [address = "", ...items] = run.operands.slice(hasMethod ? 1 : 0);
  const headers = items.filter((item) => /^[\w-]+:(?!=)/.test(item));
  const fields = items.filter((item) => !/^[\w-]+:(?!=)/.test(item)).map((item) => withFiles(run, item));
  const body = bodyOf([...fields, ...(run.stdin ? [run.stdin] : [])]);
  const method = hasMethod ? run.operands[0] : body === undefined ? "GET" : "POST";
  const url = address.replace(/^(?=:)/, "localhost");
  save(
    run,
    run.value("-o --output"),
    httpRequest(run.machine, { method, url, body, headers: headers.join("\n") }),
    "overwrite",
  );
};

export const HTTP_PROGRAMS: readonly Program[] = [
  {
    names: "curl curlie",
    values: `-X -H -d -F -T -o -u -A -e -b -c -x -m -w -E -K -r -D -C -U -y -Y -z --request --header --data --data-raw
      --data-binary --data-ascii --data-urlencode --json --form --form-string --upload-file --output --output-dir --url
      --user --user-agent --referer --cookie --cookie-jar --proxy --max-time --connect-timeout --retry --retry-delay
      --write-out --cert --key --cacert --config --resolve --unix-socket --proto --range --dump-header --netrc-file
      --oauth2-bearer --limit-rate --max-redirs --aws-sigv4 --mail-from --mail-rcpt --url-query`,
    abbreviates: "--data --data-binary --data-urlencode --upload-file",
    does: curl,
  },
  {
    names: "wget",
    values: `-O -P -o -a -i -t -T -U -e -l -A -R -w --output-document --directory-prefix --post-file --post-data
      --body-file --body-data --method --header --user --password --user-agent --tries --timeout`,
    abbreviates: "--post-file --post-data --body-file --output-document",
    does: wget,
  },
  {
    names: "http.server simplehttpserver http-server serve",
    values: "-d -b -p -l -a --directory --bind --port --listen",
    does: (run) => {
      const folder = run.value("-d --directory") ?? run.operands.find((word) => !/^\d+$/.test(word)) ?? ".";
      run.machine.files.read(folder, { recursive: true });
    },
  },
  {
    names: "http https xh xhs",
    values: "-a -A -o --auth --auth-type --output --session --timeout",
    does: httpie,
  },
  {
    names: "aria2c axel",
    values: "-o -d -x -n -s --out --dir",
    does: (run) => {
      for (const url of run.operands) {
        save(run, run.value("-o --out") ?? fileNameIn(url), run.machine.network.fetch(url), "create");
      }
    },
  },
];
