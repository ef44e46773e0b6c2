import { isDeepStrictEqual } from "node:util";
import { isObject } from "@clawsentry/common";
import { expandVariables } from "@clawsentry/common/config";
import { readText, writePrivate } from "@clawsentry/common/files";
import { type Environment, type McpServerConfig, parseMcpServer } from "@clawsentry/mcp/config";
import { applyEdits, modify } from "jsonc-parser";
import { parseJson } from "./files.js";
import { serverKey } from "./plan.js";

type Path = readonly string[];

export const SERVERS: Path = ["tools", "mcpServers"];
export const ALLOWED_RANGES: Path = ["tools", "ssrfWhitelist"];
export const SKILL_ROOTS: Path = ["agents", "defaults", "externalSkillsDirs"];

export const snakeCase = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The agent's config.json, edited as text so that its layout and its large numbers stay as they were. */
export class AgentConfig {
  readonly #original: string | undefined;
  #text: string;

  constructor(readonly path: string) {
    this.#original = readText(path);
    this.#text = this.#original?.trim() ? this.#original : "{}\n";
  }

  /** Follows `path` in either spelling, as far as there are objects. */
  #walk(path: Path): { reached: string[]; value: unknown } {
    let value = parseJson(this.#text, this.path);
    const reached: string[] = [];
    for (const key of path) {
      if (reached.length > 0 && (value === undefined || value === null)) break;
      if (!isObject(value))
        throw new Error(`${this.path}: ${reached.join(".") || "the file"} must be an object.`);
      const written = Object.hasOwn(value, snakeCase(key)) ? snakeCase(key) : key;
      reached.push(written);
      value = value[written];
    }
    return { reached, value };
  }

  get(path: Path): unknown {
    return this.#walk(path).value ?? undefined;
  }

  list(path: Path): unknown[] {
    const value = this.get(path) ?? [];
    if (Array.isArray(value)) return value;
    throw new Error(`${this.path}: ${path.join(".")} must be a list.`);
  }

  /** `undefined` removes the key. */
  set(path: Path, value: unknown): void {
    if (isDeepStrictEqual(this.get(path), value)) return;
    const { reached } = this.#walk(path);
    const nested = path.slice(reached.length).reduceRight((inner, key) => ({ [key]: inner }), value);
    const indent = /^[ \t]+/m.exec(this.#text)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
    this.#text = applyEdits(this.#text, modify(this.#text, reached, nested, { formattingOptions }));
  }

  /** A mode's server entry, as the agent will read it. */
  server(mode: string, env: Environment): McpServerConfig {
    const place = [...SERVERS, serverKey(mode)];
    const entry = this.get(place);
    if (entry === undefined)
      throw new Error(`${this.path} has no ${place.join(".")}. Install the kit again.`);
    return parseMcpServer(expandVariables(entry, env, place), place.join("."));
  }

  /** Writes any changes, and keeps what was there as `.bak`. */
  save(): void {
    if (this.#text === this.#original) return;
    if (this.#original !== undefined) writePrivate(`${this.path}.bak`, this.#original);
    writePrivate(this.path, this.#text);
  }
}
