import type { DecisionPage, DecisionView } from "@clawsentry/supervisor/wire";
import type { ComponentChildren } from "preact";
import { useCallback, useRef, useState } from "preact/hooks";
import { request, withQuery } from "../gateway/request.js";
import { useAction, useResource } from "../gateway/resource.js";
import { FilterSearch, FilterSelect, useQuery } from "../parts/filters.js";
import { Icon } from "../parts/icon.js";
import { RISKS, VERDICTS } from "../parts/labels.js";
import { Empty, Loaded, Problem, Section } from "../parts/layout.js";
import { useKeys } from "../shell/keys.js";
import { DecisionRow } from "./row.js";
import { useReading } from "./use-reading.js";

const PAGE_SIZE = 50;
const NO_FILTERS = { verdict: "", risk: "", agent: "", session: "", member: "", project: "", q: "" };
const RISK_FLOORS = [
  ["medium", `${RISKS.medium} or more`],
  ["high", `${RISKS.high} or more`],
  ["critical", RISKS.critical],
] as const;

/** What the reader has made of one filter's results. */
interface View {
  path: string;
  /** The rows on screen, which stay while the feed is paused. */
  page?: DecisionPage;
  openRow?: number;
  held?: boolean;
}

/** A row that stands still learns of its answer and its output all the same. */
function withNews(call: DecisionView, latest?: DecisionPage): DecisionView {
  const same = latest?.decisions.find(({ record_id }) => record_id === call.record_id);
  if (same || !call.approval) return same ?? call;
  const approval = latest?.decisions.find(({ approval_id }) => approval_id === call.approval_id)?.approval;
  return approval ? { ...call, approval } : call;
}

interface FeedProps {
  title: string;
  sessionId?: string;
  moreFilters?: ComponentChildren;
  /** Shown when there are no calls at all. */
  children: ComponentChildren;
}

/** Live decisions, newest first. It stands still while one reads, and counts what arrives meanwhile. */
export function Feed({ title, sessionId, moreFilters, children }: FeedProps) {
  const [query, change] = useQuery();
  const filter = {
    decision: query.verdict,
    min_risk: query.risk,
    agent_id: query.agent,
    session_id: sessionId ?? query.session,
    member: query.member,
    project: query.project,
    q: query.q?.trim(),
    fold: true,
    limit: PAGE_SIZE,
  };
  const path = withQuery("/report/decisions", filter);
  const live = useResource<DecisionPage>(path, { on: ["decision", "defer_resolved"], restMs: 250 });
  const older = useAction();
  const list = useRef<HTMLDivElement>(null);
  const reading = useReading(list);

  const [stored, setView] = useState<View>({ path });
  const view = stored.path === path ? stored : { path };
  const paused = reading || view.held || view.openRow !== undefined;
  if (live.data && view.page !== live.data && !(paused && view.page?.decisions.length)) {
    view.page = live.data;
    setView({ ...view });
  }

  const newest = view.page?.decisions[0]?.record_id ?? 0;
  const fresh = live.data?.decisions.filter(({ record_id }) => record_id > newest).length ?? 0;
  const toggleRow = useCallback(
    (id: number) => setView((old) => ({ ...old, openRow: old.openRow === id ? undefined : id })),
    [],
  );
  const togglePause = () => {
    older.clear();
    setView(paused ? { path } : { ...view, held: true });
    if (paused && (list.current?.getBoundingClientRect().top ?? 0) < 0) scrollTo(0, 0);
  };
  const loadOlder = ({ decisions, next_cursor }: DecisionPage) =>
    older.run(async () => {
      const next = await request<DecisionPage>(
        withQuery("/report/decisions", { ...filter, before: next_cursor }),
      );
      const page = { ...next, decisions: [...decisions, ...next.decisions] };
      setView((old) => (old.path === path ? { ...old, page, held: true } : old));
    });
  useKeys({ p: togglePause });

  const filtered = Object.keys(NO_FILTERS).some((name) => query[name]);
  const tools = (
    <div class="filters">
      <FilterSearch label="Search calls" />
      <FilterSelect name="verdict" label="Verdict" any="Any verdict" options={Object.entries(VERDICTS)} />
      <FilterSelect name="risk" label="Risk" any="Any risk" options={RISK_FLOORS} />
      {moreFilters}
      {filtered && (
        <button type="button" class="plain" onClick={() => change(NO_FILTERS)}>
          Clear
        </button>
      )}
      <button
        type="button"
        class={paused ? "pause paused" : "pause"}
        aria-keyshortcuts="P"
        onClick={togglePause}
      >
        <Icon name={paused ? "play" : "pause"} />
        {!paused
          ? "Pause"
          : fresh === 0
            ? "Paused"
            : `${fresh}${live.data?.next_cursor && fresh === live.data.decisions.length ? "+" : ""} new`}
      </button>
    </div>
  );
  return (
    <Section title={title} tools={tools}>
      <div ref={list} class="feed">
        <Loaded from={{ ...live, data: view.page }}>
          {(page) => (
            <>
              {page.decisions.length === 0 &&
                (filtered ? <Empty title="No call matches these filters" /> : children)}
              <ol>
                {page.decisions.map((call) => (
                  <DecisionRow
                    key={call.record_id}
                    call={withNews(call, live.data)}
                    open={call.record_id === view.openRow}
                    onToggle={toggleRow}
                  />
                ))}
              </ol>
              {page.next_cursor !== null && (
                <button type="button" class="more" disabled={older.busy} onClick={() => loadOlder(page)}>
                  Show older calls
                </button>
              )}
              <Problem>{older.error}</Problem>
            </>
          )}
        </Loaded>
      </div>
    </Section>
  );
}
