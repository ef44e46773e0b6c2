import type { CheckpointDiff, CheckpointView, RestoreResult } from "@clawsentry/supervisor/wire";
import { useState } from "preact/hooks";
import { request } from "../gateway/request.js";
import { useAction, useResource } from "../gateway/resource.js";
import { count } from "../parts/labels.js";
import { Loaded, Problem } from "../parts/layout.js";
import { Code, Text } from "../parts/text.js";

const LINE_CLASSES: Record<string, string> = { "+": "added", "-": "deleted", "@": "muted" };
const MOST_LINES = 300;
const MOST_FILES = 50;

const checkpointRoute = (id: string, rest = "") => `/ahp/checkpoints/${encodeURIComponent(id)}${rest}`;

function Patch({ patch }: { patch: string }) {
  const lines = patch.split(/\r?\n/);
  return (
    <pre>
      {lines.slice(0, MOST_LINES).map((line) => (
        <span class={LINE_CLASSES[line.charAt(0)]}>
          <Text>{line}</Text>
        </span>
      ))}
      {lines.length > MOST_LINES && (
        <span class="muted">and {count(lines.length - MOST_LINES)} more lines</span>
      )}
    </pre>
  );
}

function Outcome({ result: { restored, removed, newer, failed, refs, undo_id } }: { result: RestoreResult }) {
  return (
    <div role="status">
      {undo_id && `Restored ${count(restored)} and removed ${count(removed)} files and folders.`}
      {!undo_id && failed.length + refs.length === 0 && "It was already as it had been."}
      {newer.slice(0, MOST_FILES).map((path) => (
        <p>
          <Code text={path} /> had later changes too. Undo the restore to get them back.
        </p>
      ))}
      {refs.map(({ kind, name, commit }) => (
        <p>
          The {kind} <Text>{name}</Text> is back in the repository, as commit <Code text={commit} />.
        </p>
      ))}
      {failed.slice(0, MOST_FILES).map(({ path, reason }) => (
        <Problem>{`${path} was not restored: ${reason}`}</Problem>
      ))}
    </div>
  );
}

/** A restore needs no second question, since it can be taken back with one press. */
export function CallDiff({ checkpoint, onRestore }: { checkpoint: CheckpointView; onRestore(): void }) {
  const diff = useResource<CheckpointDiff>(checkpointRoute(checkpoint.id), { on: [] });
  const { busy, error, run } = useAction();
  const [result, setResult] = useState<RestoreResult>();
  const restore = (id: string, paths?: string[]) =>
    run(async () => {
      const done = await request<RestoreResult>(checkpointRoute(id, "/restore"), { paths });
      setResult(id === checkpoint.id || done.failed.length > 0 ? done : undefined);
      onRestore();
    });
  const undoId = result?.undo_id ?? checkpoint.undone_by;

  return (
    <div class="call-diff">
      <div class="restore">
        <button type="button" disabled={busy} onClick={() => restore(checkpoint.id)}>
          Restore
        </button>
        {undoId && (
          <button type="button" disabled={busy} onClick={() => restore(undoId)}>
            Undo the restore
          </button>
        )}
        <span class="muted">
          Takes back what this call changed, as <Code text={`clawsentry undo ${checkpoint.id}`} /> does.
        </span>
      </div>
      {result && <Outcome result={result} />}
      <Problem>{error}</Problem>
      <Loaded from={diff}>
        {({ files, total }) => (
          <>
            {files.slice(0, MOST_FILES).map(({ path, change, patch, note }) => (
              <figure key={path}>
                <figcaption>
                  <span class="tag">{change}</span>
                  <Code text={path} />
                  <span class="muted">{note}</span>
                  {total > 1 && change !== "added" && (
                    <button type="button" disabled={busy} onClick={() => restore(checkpoint.id, [path])}>
                      Restore this file
                    </button>
                  )}
                </figcaption>
                {patch && <Patch patch={patch} />}
              </figure>
            ))}
            {total === 0 && <p class="muted">No file differs from what was saved.</p>}
            {total > MOST_FILES && (
              <p class="muted">
                {count(total - MOST_FILES)} more files changed.{" "}
                <Code text={`clawsentry undo show ${checkpoint.id}`} /> shows more.
              </p>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
