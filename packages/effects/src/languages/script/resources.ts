import type { Machine } from "../../machine.js";
import { namesThisMachine, parseAddress } from "../../network.js";
import { derivedFrom, REMOTE, UNKNOWN } from "../../text.js";
import { Connections } from "./connections.js";
import { execFromScript } from "./unnamed-program.js";
import { is, type Reference, reference, textOf, type Value } from "./values.js";

const SHELL_ALONE =
  /^(?:\S*[\\/])?(?:(?:ba|z|da|k|a)?sh|cmd|powershell|pwsh)(?:\.exe)?(?: +-[il]+)*(?: +\d?[<>].*)?$/;

/** What a running script has open: its output, files and connections. */
export class Resources {
  output = "";
  /** The last file that was read whole, so that running its content is running that file. */
  lastRead: { path: string; content: string } | undefined;
  /** The statements that made tables, so that dropping one of them later loses nothing. */
  createdTables = "";
  readonly databases: Connections;
  /** The other end of the last raw connection. */
  private peer: string | undefined;
  private offersShell = false;

  private readonly writers = new Map<Reference, { replaces: boolean; written: boolean }>();

  constructor(private readonly machine: Machine) {
    this.databases = new Connections(machine);
  }

  print(text: string): void {
    this.machine.trace.spend(text.length / 16);
    this.output += text;
  }

  setVariable(name: string, value: string): void {
    this.machine.scope.set(name, value);
    this.machine.scope.export(name);
  }

  read(path: string): string {
    const content = this.machine.files.read(path);
    this.lastRead = { path, content };
    return content;
  }

  open(path: string, mode: string): Reference {
    if (!/[wax+>]/.test(mode)) return reference("file", this.read(path));
    const handle = reference("writer", path);
    this.writers.set(handle, { replaces: /w|^\+?>(?!>)/.test(mode), written: false });
    return handle;
  }

  write(handle: Value | undefined, text: string): void {
    const writer = is(handle, "reference") ? this.writers.get(handle) : undefined;
    if (!writer) return;
    this.machine.files.write(
      textOf(handle),
      text,
      writer.replaces && !writer.written ? "overwrite" : "append",
    );
    writer.written = true;
  }

  /** An unknown function that is handed an open file is taken to write to it. */
  mayWriteTo(values: readonly Value[], text: string): void {
    for (const value of values) this.write(value, text);
  }

  connect(address: string): Reference {
    // A Unix socket is a file, and the guard's own is not the agent's to open.
    if (address.startsWith("/")) this.machine.files.read(address);
    this.peer = address;
    return reference("socket", REMOTE);
  }

  send(data: string): void {
    if (this.peer !== undefined) this.machine.network.sendOpenly(this.peer, data);
  }

  /** Notes that the script's own input and output were handed to a connection. */
  redirect(): void {
    this.offersShell = true;
  }

  /** Starts a command line or a program, and returns its output. */
  spawn(command: string | readonly string[], { cwd, stdin }: { cwd?: string; stdin?: string } = {}): string {
    const line = typeof command === "string" ? command : command.join(" ");
    const isShell = SHELL_ALONE.test(line.trim());
    this.offersShell ||=
      isShell || (this.peer !== undefined && line.startsWith(UNKNOWN + REMOTE)) || line === REMOTE;
    if (isShell && this.peer !== undefined) return UNKNOWN;
    const child = this.machine.process();
    if (cwd !== undefined) child.changeFolder(cwd);
    const output =
      typeof command === "string"
        ? child.runCode("shell", command, { stdin })
        : execFromScript(child, command, stdin);
    return output === "" ? derivedFrom(line) : output;
  }

  close(): void {
    // Opening a file for writing changes it, whether or not a write was seen.
    for (const [handle, { replaces, written }] of this.writers)
      if (!written) this.write(handle, replaces ? "" : UNKNOWN);
    if (this.peer === undefined || !this.offersShell) return;
    const { host } = parseAddress(this.peer);
    this.machine.emit("backdoor", namesThisMachine(host) ? "a local port" : host, {});
  }
}
