import { join } from "node:path";
import type { EngineOptions } from "@clawsentry/engine";
import { type Layer, type PolicyDocument, projectPolicyFile } from "@clawsentry/policy";
import { draftPolicy, type RecordedCall, replay } from "@clawsentry/policy/check";
import type { Store } from "@clawsentry/store";
import { inputOf } from "@clawsentry/supervisor";
import { recordPages } from "../audit/rows.js";
import { shorten, visible, visibleJson } from "../terminal/text.js";
import type { PolicyScene } from "./files.js";

export interface ReplayOptions {
  store: Pick<Store, "records">;
  /** The engine's options under the policy in force. */
  present: EngineOptions;
  home: string;
  draft?: PolicyDocument;
  /** The draft stands in for the user's file, and not the project's. */
  user?: boolean;
  session?: string;
  since?: number;
  json?: boolean;
}

const SUBJECT_WIDTH = 100;

async function* recordedCalls({ store, home, session, since }: ReplayOptions) {
  const filter = { eventType: "pre_action", order: "oldest", sessionId: session, since } as const;
  for await (const records of recordPages(store, filter)) {
    for (const record of records) {
      if (!record.tool) continue;
      const workspace = record.workspace ?? undefined;
      const place = { cwd: record.detail.cwd ?? workspace, workspace, home };
      const call = { tool: record.tool, input: inputOf(record), sessionId: record.session_id, ...place };
      yield { call, at: record.at } satisfies RecordedCall;
    }
  }
}

function layerOf(
  { userFile, cwd }: PolicyScene,
  document: PolicyDocument,
  isUsers: boolean | undefined,
): Layer {
  const path = isUsers ? userFile : projectPolicyFile(cwd);
  return { path, document, root: isUsers ? undefined : join(path, "../.."), trusted: true };
}

/** With a draft, compares it with the policy in force. With none, compares that with having no policy file. */
export async function replayRecords(scene: PolicyScene, options: ReplayOptions): Promise<void> {
  const { present, draft } = options;
  const other = {
    ...present,
    policy: draftPolicy(scene.source, draft && layerOf(scene, draft, options.user)),
  };
  const sides = draft ? { before: present, after: other } : { before: other, after: present };

  let [calls, changes] = [0, 0];
  async function* counted() {
    for await (const call of recordedCalls(options)) {
      calls++;
      yield call;
    }
  }
  for await (const { call, at, subject, before, after, rules } of replay(counted(), sides)) {
    changes++;
    const time = new Date(at).toISOString();
    const shown = shorten(subject, SUBJECT_WIDTH);
    const json = { time, session_id: call.sessionId, tool: call.tool, subject, before, after, rules };
    const line = `${time.slice(0, 19)}Z  ${before} -> ${after}  ${call.tool}: ${shown}  (${rules.join(", ")})`;
    scene.output.log(options.json ? visibleJson(json) : visible(line));
  }
  if (options.json) return;
  const against = draft ? "the policy in force" : "having no policy file";
  scene.output.log(`${changes} of ${calls} recorded calls get another verdict, compared with ${against}.`);
}
