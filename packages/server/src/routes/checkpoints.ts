import { resolve, sep } from "node:path";
import type { Checkpoint } from "@clawsentry/checkpoints";
import {
  type CheckpointView,
  checkpointDiffSchema,
  restoreResultSchema,
  sessionChangesSchema,
} from "@clawsentry/supervisor/wire";
import * as v from "valibot";
import { failure } from "../http/context.js";
import { route } from "../http/route.js";
import type { Services } from "../options.js";
import { count } from "./fields.js";

const UNKNOWN = { 404: "No such checkpoint" };

const shown = ({ workspace }: Checkpoint, path: string) =>
  path.startsWith(workspace + sep) ? path.slice(workspace.length + 1) : path;

function viewOf(checkpoint: Checkpoint): CheckpointView {
  const {
    id,
    at,
    workspace,
    tool = null,
    cause,
    prompt = null,
    changed = null,
    undoneBy = null,
  } = checkpoint;
  const saved_at = new Date(at).toISOString();
  return { id, saved_at, workspace, tool_name: tool, cause, prompt, changed, undone_by: undoneBy };
}

async function find(services: Services, id: string) {
  const history = await services.history?.();
  const checkpoint = (await history?.list())?.find((each) => each.id === id);
  return history && checkpoint && { history, checkpoint };
}

// These show and change the user's files, so even reading is the operator's alone.
export const checkpointRoutes = [
  route({
    method: "get",
    path: "/report/session/:id/changes",
    summary: "What a session's calls changed on disk, newest first",
    needs: "operate",
    query: v.object({ limit: count(1, 5000) }),
    response: sessionChangesSchema,
    async handle({ id, query }, { history }) {
      const own = ((await (await history?.())?.list()) ?? []).filter(({ sessionId }) => sessionId === id);
      return { checkpoints: own.slice(0, query.limit ?? 100).map(viewOf), total: own.length };
    },
  }),
  route({
    method: "get",
    path: "/ahp/checkpoints/:id",
    summary: "What one call changed, as a diff with secrets redacted",
    needs: "operate",
    response: checkpointDiffSchema,
    errors: UNKNOWN,
    async handle({ id }, services) {
      const found = await find(services, id);
      if (!found) return failure(404, UNKNOWN[404]);
      const { files, total } = await found.history.diff(id);
      return { files: files.map((file) => ({ ...file, path: shown(found.checkpoint, file.path) })), total };
    },
  }),
  route({
    method: "post",
    path: "/ahp/checkpoints/:id/restore",
    summary: "Take back what one call changed, or restore some paths as they were before it",
    needs: "operate",
    body: v.object({ paths: v.optional(v.pipe(v.array(v.pipe(v.string(), v.nonEmpty())), v.nonEmpty())) }),
    response: restoreResultSchema,
    errors: { ...UNKNOWN, 409: "Nothing was restored, for the reason given" },
    async handle({ id, body }, services) {
      const found = await find(services, id);
      if (!found) return failure(404, UNKNOWN[404]);
      const { history, checkpoint } = found;
      return history
        .restore(id, { paths: body.paths?.map((path) => resolve(checkpoint.workspace, path)) })
        .then(
          ({ paths, removed, newer, failed, refs, displacedInto }) => ({
            restored: paths.length,
            removed: removed.length,
            newer: newer.map((path) => shown(checkpoint, path)),
            failed: failed.map(({ path, reason }) => ({ path: shown(checkpoint, path), reason })),
            refs: refs.map(({ kind, name, commit }) => ({ kind, name, commit })),
            undo_id: displacedInto ?? null,
          }),
          (error: Error) => failure(409, error.message),
        );
    },
  }),
];
