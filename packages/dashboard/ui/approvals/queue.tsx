import type { ApprovalView } from "@clawsentry/supervisor/wire";
import { useContext, useRef, useState } from "preact/hooks";
import { Brief } from "../parts/call-detail.js";
import { reveal } from "../parts/invisible.js";
import { count, RiskLabel } from "../parts/labels.js";
import { Loaded, Section } from "../parts/layout.js";
import { Text } from "../parts/text.js";
import { TimeLeft } from "../parts/time.js";
import { announcement, InboxContext } from "../shell/inbox.js";
import { useKeys } from "../shell/keys.js";
import { ApprovalCard } from "./card.js";

/** More than this would push the feed off the first screen. */
const FIRST_FEW = 4;

function Waiting({ approval, onOpen }: { approval: ApprovalView; onOpen(): void }) {
  const { agent_id, source_framework, session_id, cwd } = approval;
  return (
    <button type="button" class="row waiting" aria-expanded={false} onClick={onOpen}>
      <RiskLabel risk={approval.risk_level} />
      <Brief call={approval} />
      <TimeLeft until={approval.expires_at} ends="Denied" />
      <span class="muted origin">
        {[agent_id ?? source_framework, session_id, cwd].filter(Boolean).map((part) => (
          <span class="clipped">
            <Text>{part}</Text>
          </span>
        ))}
      </span>
    </button>
  );
}

/**
 * The open card changes only when the operator answers it or picks another. One that closes elsewhere keeps
 * its place, so that no other call is ever where they were reading.
 */
function useQueue(listed: readonly ApprovalView[]) {
  const [chosen, choose] = useState<ApprovalView>();
  // The list is read again after an answer, and until then still has the call.
  const [left] = useState(() => new Set<string>());
  const waiting = listed.filter(({ approval_id }) => !left.has(approval_id));
  const open = chosen ?? waiting[0];
  if (open && !chosen) choose(open);

  const place = useRef(0);
  const found = waiting.findIndex(({ approval_id }) => approval_id === open?.approval_id);
  const gone = open !== undefined && found < 0;
  place.current = gone ? Math.min(place.current, waiting.length) : Math.max(0, found);
  const at = place.current;
  const rows = gone ? waiting.toSpliced(at, 0, open) : waiting;
  const following = rows[at + 1] ?? rows[at - 1];
  const go = () => {
    if (open) left.add(open.approval_id);
    // An answer can land after the operator has opened another row.
    choose((now) => (now === open ? following : now));
  };
  return { rows, at, gone, choose, waiting, next: { words: following ? "Next call" : "Dismiss", go } };
}

function Queue({ rows, at, gone, choose, next }: ReturnType<typeof useQueue>) {
  const [all, setAll] = useState(false);
  const list = useRef<HTMLOListElement>(null);
  const show = (approval?: ApprovalView) => {
    if (!approval) return;
    choose(approval);
    requestAnimationFrame(() => list.current?.querySelector("article")?.scrollIntoView({ block: "nearest" }));
    announcement.value = `Opened ${reveal(approval.command.slice(0, 200))}`;
  };
  useKeys({ j: () => show(rows[at + 1]), k: () => show(rows[at - 1]) });

  const shown = all ? rows : rows.slice(0, Math.max(FIRST_FEW, at + 1));
  return (
    <ol class="queue" ref={list}>
      {shown.map((approval, index) => (
        <li key={approval.approval_id}>
          {index === at ? (
            <ApprovalCard approval={approval} gone={gone} keys next={next} />
          ) : (
            <Waiting approval={approval} onOpen={() => show(approval)} />
          )}
        </li>
      ))}
      {shown.length < rows.length && (
        <li>
          <button type="button" class="more" onClick={() => setAll(true)}>
            Show {count(rows.length - shown.length)} more
          </button>
        </li>
      )}
    </ol>
  );
}

/** The open approvals, oldest first. With a session, only its own, and nothing while it has none. */
export function Approvals({ sessionId }: { sessionId?: string }) {
  const { approvals } = useContext(InboxContext);
  const queue = useQueue(
    approvals.data?.approvals.filter(({ session_id }) => !sessionId || session_id === sessionId) ?? [],
  );
  const { rows, waiting } = queue;
  if (sessionId && rows.length === 0 && !approvals.error) return null;
  return (
    <Section title="Waiting for you" count={waiting.length > 0 ? count(waiting.length) : undefined}>
      <Loaded from={approvals}>
        {() => (
          <>
            {rows.length > 0 && <Queue {...queue} />}
            {waiting.length === 0 && (
              <p class="quiet">
                {approvals.error
                  ? "Calls may be waiting: the list cannot be read."
                  : "Nothing waits. Calls that need your answer appear here."}
              </p>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
