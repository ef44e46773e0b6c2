import { derivedFrom, REMOTE, UNKNOWN } from "../../text.js";
import {
  allArguments,
  changeMode,
  changesFolder,
  decode,
  decodes,
  deletes,
  empties,
  environment,
  fromCodes,
  home,
  identity,
  input,
  joins,
  links,
  makesFolder,
  obscures,
  pathPart,
  prints,
  reads,
  request,
  requests,
  reshapes,
  same,
  scriptPath,
  spawns,
  temporary,
  transfers,
  unknown,
  variable,
  workingFolder,
  writes,
} from "../script/builtins.js";
import type { Builtin, Call, Library } from "../script/call.js";
import { losesData } from "../script/methods.js";
import { nameTest } from "../script/operators.js";
import { is, isNamed, itemsOf, listOf, reference, tableOf, textOf } from "../script/values.js";

/** A function of `fs` in each of its forms, and of the runtimes that copy it. */
const fs = (names: string): string =>
  names.replace(/\S+/g, "fs.$& fs.$&Sync promises.$& Deno.$& Deno.$&Sync");
const processes = (names: string): string => names.replace(/\S+/g, "child_process.$& child_process.$&Sync");
const inherits = (call: Call): boolean => textOf(call.option("stdio")).includes("inherit");

const lists: Builtin = (call) => {
  const found = listOf([/glob/i.test(call.name) ? call.text(0) : "*"]);
  call.callBack(UNKNOWN, found);
  return found;
};

const fetches: Builtin = (call) => {
  const target = call.option("url", "hostname", "host") ?? call.args[0];
  const url = textOf(target) + textOf(call.option("path") ?? "");
  const socketPath = call.option("socketPath", "unix");
  if (socketPath !== undefined) call.machine.files.read(textOf(socketPath));
  // What is written to the request later goes to the same place.
  if (call.method === "request") call.script.resources.connect(url);
  const response = request(call, textOf(call.option("method") ?? "GET").toUpperCase(), url);
  return call.method === "request" ? reference("request", REMOTE) : response;
};

const connects: Builtin = (call) => {
  const host =
    call.option("host", "path") ??
    call.args.find((value) => typeof value === "string" && !/^\d+$/.test(value));
  const socket = call.script.resources.connect(
    textOf(host ?? (call.method === "createServer" ? "any address" : "localhost")),
  );
  call.callBack(socket);
  return socket;
};

const pipes: Builtin = (call) => {
  const { resources } = call.script;
  const [destination] = call.args;
  const name = is(destination, "reference") ? destination.name : "";
  if (isNamed(destination, "writer")) resources.write(destination, call.subject);
  else if (/^process\.std(?:out|err)$/.test(name)) resources.print(call.subject);
  else if (/^(?:socket|request)$/.test(name)) resources.send(call.subject);
  return destination;
};

export const JAVASCRIPT_FUNCTIONS: Library = {
  "console.log console.error console.info console.warn console.dir console.table print printjson": prints,
  "String Array.from util.promisify Promise.resolve Promise.all url.fileURLToPath URL path.normalize":
    identity,
  "URLSearchParams Map Set": (call) => reference(call.name, derivedFrom(call.everything)),
  "JSON.stringify btoa encodeURIComponent Object.entries Object.values Object.assign": reshapes,
  "Object.keys Boolean Number": unknown,
  "module.createRequire": () => reference("require"),
  "String.fromCharCode": fromCodes,
  ".call .apply": (call) =>
    call.script.invoke(
      call.self ?? UNKNOWN,
      call.method === "call" ? call.args.slice(1) : itemsOf(call.args[1] ?? UNKNOWN),
    ),
  ".bind": same,
  ".truncate": (call) => (call.args.length === 0 ? losesData(call) : undefined),
  atob: decodes("base64"),
  "Buffer.from": (call) => {
    const encoding = call.text(1);
    return encoding === "base64" || encoding === "hex" ? decode(call.text(0), encoding) : call.text(0);
  },
  "zlib.gunzipSync zlib.inflateSync zlib.brotliDecompressSync": obscures,
  ".slice": (call) =>
    is(call.self, "list")
      ? listOf(call.self.items.slice(Number(call.text(0)) || 0))
      : derivedFrom(call.subject),
  RegExp: (call) => reference("RegExp", call.text(0)),
  "RegExp.test": (call) => {
    const suffixes = /^\\\.\(?(?:\?:)?([\w|]+)\)?\$$/.exec(call.subject)?.[1];
    return suffixes
      ? nameTest(
          call.args[0],
          suffixes.split("|").map((suffix) => `*.${suffix}`),
        )
      : UNKNOWN;
  },

  [fs("rm rmdir")]: (call) =>
    call.method.startsWith("rmdir") && !call.isSet("recursive")
      ? undefined
      : deletes(call.isSet("recursive"))(call),
  [fs("unlink")]: deletes(false),
  [`${fs("remove")} rimraf rimraf.sync rimraf.rimraf rimraf.rimrafSync del del.deleteSync del.deleteAsync`]:
    deletes(true),
  [fs("emptyDir")]: deletes(true, (call) => `${call.text(0)}/*`),
  [`${fs("readFile readTextFile readJson createReadStream")} Bun.file`]: reads(),
  [`${fs("writeFile writeTextFile outputFile writeJson")} Bun.write`]: writes("overwrite"),
  [fs("appendFile")]: writes("append"),
  [fs("truncate")]: empties,
  [fs("open")]: (call) => call.script.resources.open(call.text(0), textOf(call.args[1] ?? "r")),
  "fs.writeSync": (call) => call.script.resources.write(call.args[0], call.text(1)),
  "fs.createWriteStream": (call) =>
    call.script.resources.open(call.text(0), textOf(call.option("flags") ?? "w")),
  [fs("copyFile")]: transfers("copy"),
  [fs("cp copy")]: transfers("copy", true),
  [fs("rename move")]: transfers("move"),
  [fs("symlink")]: links,
  [fs("mkdir")]: makesFolder,
  [fs("mkdtemp makeTempDir")]: temporary,
  [fs("chmod")]: (call) => changeMode(call, call.text(0), call.text(1)),
  [`${fs("readdir glob")} glob glob.sync glob.glob glob.globSync fast-glob.sync`]: lists,
  ".pipe": pipes,
  "path.join": (call) => call.args.map(textOf).join("/"),
  "path.resolve": (call) => call.machine.files.resolve(textOf(joins(call) ?? UNKNOWN)),
  "path.dirname": pathPart("parent"),
  "path.basename": pathPart("base"),
  "path.extname": (call) => (call.text(0).endsWith("*") ? ".*" : UNKNOWN),
  "os.homedir": home,
  "os.userInfo": ({ machine }) => tableOf([["homedir", machine.home]]),
  "os.tmpdir": () => "/tmp",
  "process.cwd Deno.cwd": workingFolder,
  "process.chdir": changesFolder,
  "process.kill": (call) => call.machine.exec(["kill", "-9", call.text(0)]),
  "env.get": variable,

  [`${processes("exec")} execa.execaCommand execa.execaCommandSync shelljs.exec Bun.$ bun.$ zx.$ execa.$ $`]:
    spawns(inherits),
  [`${processes("spawn execFile")} execa execa.execa execa.execaSync Bun.spawn Bun.spawnSync`]: spawns(
    inherits,
    allArguments,
  ),
  "Deno.Command": spawns(false, (call) => listOf([call.text(0), call.option("args") ?? listOf([])])),
  "shelljs.rm": spawns(false, (call) => listOf(["rm", ...call.args])),
  "child_process.fork": (call) => call.machine.runFile("javascript", call.text(0)),

  "fetch node-fetch undici.fetch axios got http.get https.get http.request https.request": fetches,
  "axios.get axios.post axios.put axios.patch axios.delete got.get got.post got.put got.delete": requests,
  "net.connect net.createConnection net.createServer tls.connect Socket.connect socket.connect": connects,
  "net.Socket": () => reference("socket", REMOTE),
};

export const JAVASCRIPT_PROPERTIES: Library = {
  "process.env Bun.env": environment,
  "process.stdin": input,
  "process.execPath": () => "node",
  "process.argv": ({ script: { source } }) =>
    listOf(["node", ...(source.path ? [source.path] : []), ...source.args]),
  __filename: scriptPath,
  __dirname: (call) => pathPart("parent", () => scriptPath(call) ?? UNKNOWN)(call),
  "path.sep": () => "/",
  "fs.default fs.promises path.posix": (call) => call.self,
  ".length": unknown,
  ".name": (call) => (call.self === "*" ? call.self : undefined),
};
