import type { CheckpointView, SessionChanges } from "@clawsentry/supervisor/wire";
import { useContext, useState } from "preact/hooks";
import { sessionRoute, withQuery } from "../gateway/request.js";
import { useResource } from "../gateway/resource.js";
import { count } from "../parts/labels.js";
import { Loaded, Section } from "../parts/layout.js";
import { Code, Text } from "../parts/text.js";
import { Clock } from "../parts/time.js";
import { InboxContext } from "../shell/inbox.js";
import { CallDiff } from "./call-diff.js";

const FIRST_SHOWN = 5;
const MOST_SHOWN = 5000;

function summaryOf({ changed }: CheckpointView): string {
  if (!changed) return "saved";
  const kinds = (["deleted", "modified", "added"] as const).filter((kind) => changed[kind] > 0);
  return kinds.map((kind) => `${count(changed[kind])} ${kind}`).join(", ") || "no file changed";
}

function Call({ checkpoint, onRestore }: { checkpoint: CheckpointView; onRestore(): void }) {
  const [open, setOpen] = useState(false);
  const { cause, workspace, saved_at, undone_by, tool_name } = checkpoint;
  const isFile = cause.startsWith(`${workspace}/`) && !/bash|shell|exec/i.test(tool_name ?? "");
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Clock at={saved_at} />
        <Code line text={isFile ? `${tool_name} ${cause.slice(workspace.length + 1)}` : cause} />
        {undone_by && <span class="tag">undone</span>}
        <span class="muted">{summaryOf(checkpoint)}</span>
      </summary>
      {open && <CallDiff checkpoint={checkpoint} onRestore={onRestore} />}
    </details>
  );
}

function ChangeList({ sessionId }: { sessionId: string }) {
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const changes = useResource<SessionChanges>(withQuery(sessionRoute(sessionId, "changes"), { limit }), {
    on: ["decision", "alert"],
    restMs: 2000,
  });
  if (changes.data?.total === 0) return null;
  return (
    <Section title="Changes on disk" count={changes.data?.total}>
      <Loaded from={changes}>
        {({ checkpoints, total }) => (
          <>
            <ol class="changes">
              {checkpoints.map((checkpoint, index) => (
                <li key={checkpoint.id}>
                  {checkpoint.prompt && checkpoint.prompt !== checkpoints[index - 1]?.prompt && (
                    <p class="muted prompt">
                      “<Text>{checkpoint.prompt}</Text>”
                    </p>
                  )}
                  <Call checkpoint={checkpoint} onRestore={changes.refresh} />
                </li>
              ))}
            </ol>
            {total > limit && limit < MOST_SHOWN && (
              <p class="changes-more">
                <button type="button" onClick={() => setLimit(limit * 10)}>
                  Show older changes
                </button>
              </p>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

/** What each of a session's calls changed. It shows the user's files, so a token that only reads sees none of it. */
export function Changes({ sessionId }: { sessionId: string }) {
  return useContext(InboxContext).operator ? <ChangeList sessionId={sessionId} /> : null;
}
