import { join } from "node:path";
import { parseLine } from "@clawsentry/agent";
import { nameHash } from "@clawsentry/common/crypto";
import { readText, writePrivate } from "@clawsentry/common/files";
import * as v from "valibot";
import type { Origin } from "../types.js";
import { originSchema } from "./origin.js";
import { OWNER_PRINCIPALS } from "./rights.js";

/** Whose each session is, for the work that goes on when nobody is speaking, such as summaries and jobs. */
export class Speakers {
  constructor(private readonly privateDir: string) {}

  /** In a group it is any one member. Nothing is known of a chat until someone speaks in it. */
  of(sessionKey: string): Origin | undefined {
    const [channel = "", ...rest] = sessionKey.split(":");
    const principal = OWNER_PRINCIPALS.get(channel);
    if (principal) return { channel, chatId: rest.join(":"), sessionKey, principal };
    const stored = v.safeParse(originSchema, parseLine(readText(this.fileOf(sessionKey)) ?? ""));
    return stored.success ? stored.output : undefined;
  }

  note(origin: Origin): void {
    const known = this.of(origin.sessionKey);
    const same = origin.shared ? known?.shared : !known?.shared && known?.principal === origin.principal;
    if (!same) writePrivate(this.fileOf(origin.sessionKey), JSON.stringify(v.parse(originSchema, origin)));
  }

  private fileOf(sessionKey: string): string {
    const hash = nameHash(sessionKey).slice(0, 32);
    return join(this.privateDir, "speakers", `${hash}.json`);
  }
}
