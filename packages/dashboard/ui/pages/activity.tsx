import type { SessionList, Summary } from "@clawsentry/supervisor/wire";
import { Approvals } from "../approvals/queue.js";
import { Feed } from "../feed/feed.js";
import { TeamFilters } from "../feed/team-filters.js";
import { useResource } from "../gateway/resource.js";
import { FilterSelect, useQuery } from "../parts/filters.js";
import { count } from "../parts/labels.js";
import { Empty, Fact, Page } from "../parts/layout.js";
import { TrendChart } from "../parts/trend.js";

const WINDOW_SECONDS = new Map([
  ["5m", 300],
  ["24h", 86_400],
  ["7d", 604_800],
]);
const WINDOWS = [
  ["5m", "Last 5 minutes"],
  ["24h", "Last 24 hours"],
  ["7d", "Last 7 days"],
] as const;
const NO_TREND: Summary["trend"] = [];

function Totals() {
  const [query] = useQuery();
  const seconds = WINDOW_SECONDS.get(query.window ?? "") ?? 3600;
  const { data } = useResource<Summary>(`/report/summary?window_seconds=${seconds}`, { on: ["decision"] });
  const { allow = 0, modify = 0, defer = 0, block = 0 } = data?.calls_by_decision ?? {};
  const total = (value: number) => (data ? count(value) : "–");
  return (
    <div class="totals">
      <dl>
        <Fact name={<span class="verdict allow">Allowed</span>}>{total(allow + modify)}</Fact>
        <Fact name={<span class="verdict defer">Deferred</span>}>{total(defer)}</Fact>
        <Fact name={<span class="verdict block">Blocked</span>}>{total(block)}</Fact>
      </dl>
      <TrendChart trend={data?.trend ?? NO_TREND} />
      <FilterSelect name="window" label="Period of the totals" any="Last hour" options={WINDOWS} />
    </div>
  );
}

function SourceFilters() {
  const { data } = useResource<SessionList>("/report/sessions?status=all&sort=last_event&limit=200", {
    on: ["session_start"],
  });
  const sessions = data?.sessions ?? [];
  const agents = [...new Set(sessions.flatMap(({ agent_id }) => agent_id ?? []))].sort();
  return (
    <>
      <TeamFilters />
      <FilterSelect name="agent" label="Agent" any="Any agent" options={agents.map((id) => [id, id])} />
      <FilterSelect
        name="session"
        label="Session"
        any="Any session"
        options={sessions.map(({ session_id: id }) => [id, id])}
      />
    </>
  );
}

export function ActivityPage() {
  return (
    <Page title="Activity" tools={<Totals />}>
      <Approvals />
      <Feed title="Decisions" moreFilters={<SourceFilters />}>
        <Empty title="No tool calls yet">
          Connect an agent with <code>clawsentry init</code>, or watch a sample session with{" "}
          <code>clawsentry demo</code>.
        </Empty>
      </Feed>
    </Page>
  );
}
