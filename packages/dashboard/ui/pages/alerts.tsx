import type { AlertList, AlertView } from "@clawsentry/supervisor/wire";
import { useContext, useRef, useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { useReading } from "../feed/use-reading.js";
import { request, withQuery } from "../gateway/request.js";
import { useAction, useResource } from "../gateway/resource.js";
import { FilterSelect, useQuery } from "../parts/filters.js";
import { count, RISKS, RiskLabel, SessionLink, sessionPage } from "../parts/labels.js";
import { Empty, Loaded, Page, Problem } from "../parts/layout.js";
import { SteadyButton } from "../parts/steady.js";
import { Code, Prose, Text } from "../parts/text.js";
import { Ago } from "../parts/time.js";
import { announcement, InboxContext } from "../shell/inbox.js";

const LIMIT = 100;
const STATES = [
  ["acknowledged", "Acknowledged"],
  ["all", "Open and acknowledged"],
] as const;

function AlertRow({ alert, onToggle }: { alert: AlertView; onToggle?(): void }) {
  const { alert_id, session_id, acknowledged } = alert;
  const {
    command,
    event_id,
    call_event_id: call = event_id,
  } = alert.details as Record<string, string | undefined>;
  return (
    <li class="row alert">
      <RiskLabel risk={alert.severity} />
      <div id={alert_id}>
        {command && (
          <Link class="what" href={sessionPage(session_id, call)}>
            <Code line text={command} />
          </Link>
        )}
        <p>
          <Prose>{alert.message}</Prose>
        </p>
      </div>
      <SessionLink id={session_id} call={call} />
      <Ago at={alert.triggered_at} />
      <span class="seen">
        {acknowledged && (
          <span class="muted clipped">
            Seen by <Text>{alert.acknowledged_by}</Text>
          </span>
        )}
        {onToggle && (
          <SteadyButton key={`${acknowledged}`} aria-describedby={alert_id} onPress={onToggle}>
            {acknowledged ? "Undo" : "Acknowledge"}
          </SteadyButton>
        )}
      </span>
    </li>
  );
}

/** The list stands still while it is read, and a row that is changed here stays, so that none slides away. */
function useAlerts(path: string, reading: boolean) {
  const list = useResource<AlertList>(path, {
    on: ["alert", "alert_acknowledged", "alert_reopened"],
    restMs: 250,
  });
  const [changed, setChanged] = useState<Record<string, AlertView>>({});
  const shown = useRef<AlertView[]>([]);
  const latest = list.data?.alerts ?? [];
  const listed = new Set(latest.map(({ alert_id }) => alert_id));
  if (!reading || shown.current.length === 0) {
    const kept = shown.current.filter(({ alert_id }) => changed[alert_id] && !listed.has(alert_id));
    const places = new Map(shown.current.map(({ alert_id }, index) => [alert_id, index]));
    const placeOf = ({ alert_id }: AlertView) => places.get(alert_id) ?? -1;
    shown.current = [...latest, ...kept].sort(
      (a, b) => b.triggered_at.localeCompare(a.triggered_at) || placeOf(a) - placeOf(b),
    );
  }
  for (const { alert_id } of shown.current) listed.delete(alert_id);
  return {
    list,
    alerts: shown.current.map((alert) => changed[alert.alert_id] ?? alert),
    fresh: listed.size,
    onChanged: (alert: AlertView) => setChanged((old) => ({ ...old, [alert.alert_id]: alert })),
  };
}

function Alerts({ path, filtered }: { path: string; filtered: boolean }) {
  const { operator } = useContext(InboxContext);
  const box = useRef<HTMLDivElement>(null);
  const { list, alerts, fresh, onChanged } = useAlerts(path, useReading(box));
  const [together, setTogether] = useState<AlertView[]>([]);
  const { busy, error, run } = useAction();
  const act = (action: "acknowledge" | "reopen", chosen: readonly AlertView[]) =>
    run(async () => {
      for (const alert of chosen) {
        // Before the request, whose event would otherwise take the row out of the list.
        onChanged(alert);
        const route = `/report/alerts/${encodeURIComponent(alert.alert_id)}/${action}`;
        onChanged(await request<AlertView>(route, { acknowledged_by: "dashboard" }));
      }
      announcement.value = `${chosen.length} ${action === "reopen" ? "open again" : "acknowledged"}`;
    });

  const open = alerts.filter((alert) => !alert.acknowledged);
  const actOnAll = (action: "acknowledge" | "reopen", chosen: AlertView[]) => () => {
    setTogether(action === "acknowledge" ? chosen : []);
    return act(action, chosen);
  };
  return (
    <div ref={box}>
      <div class="section-head">
        <span class="muted" role="status">
          {fresh > 0 && `${count(fresh)} new, shown when you leave the list`}
        </span>
        {operator && !busy && (
          <div class="filters">
            {together.length > 0 && (
              <SteadyButton onPress={actOnAll("reopen", together)}>
                Undo those {count(together.length)}
              </SteadyButton>
            )}
            {open.length > 1 && (
              <SteadyButton key={open[0]?.alert_id} onPress={actOnAll("acknowledge", open)}>
                Acknowledge these {count(open.length)}
              </SteadyButton>
            )}
          </div>
        )}
      </div>
      <Loaded from={list}>
        {({ alerts: { length } }) =>
          alerts.length === 0 ? (
            <Empty title={filtered ? "No alert matches these filters" : "No open alerts"}>
              High-risk calls, suspicious sequences and injected instructions raise alerts.
            </Empty>
          ) : (
            <>
              {error && (
                <div class="stale">
                  <Problem>{error}</Problem>
                </div>
              )}
              <ol aria-label="Alerts">
                {alerts.map((alert) => (
                  <AlertRow
                    key={alert.alert_id}
                    alert={alert}
                    onToggle={
                      operator ? () => act(alert.acknowledged ? "reopen" : "acknowledge", [alert]) : undefined
                    }
                  />
                ))}
              </ol>
              {length === LIMIT && <p class="quiet">These are the latest {LIMIT}.</p>}
            </>
          )
        }
      </Loaded>
    </div>
  );
}

export function AlertsPage() {
  const [{ state, severity }] = useQuery();
  const acknowledged = state === "all" ? undefined : state === "acknowledged";
  const path = withQuery("/report/alerts", { acknowledged, severity, limit: LIMIT });
  const tools = (
    <div class="filters">
      <FilterSelect name="state" label="State" any="Open" options={STATES} />
      <FilterSelect name="severity" label="Severity" any="Any severity" options={Object.entries(RISKS)} />
    </div>
  );
  return (
    <Page title="Alerts" tools={tools}>
      <Alerts key={path} path={path} filtered={Boolean(state || severity)} />
    </Page>
  );
}
