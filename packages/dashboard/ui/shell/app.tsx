import { useEffect, useMemo, useRef } from "preact/hooks";
import { Link, Redirect, Route, Router, Switch, useLocation } from "wouter-preact";
import { linkIgnored } from "../gateway/sign-in.js";
import { connection, stayConnected } from "../gateway/stream.js";
import { signedOut, token } from "../gateway/token.js";
import { PAGES } from "../pages/index.js";
import { Empty, Page } from "../parts/layout.js";
import { announcement, InboxContext, useInbox } from "./inbox.js";
import { Sidebar } from "./sidebar.js";
import { SignIn } from "./sign-in.js";
import { pageTitle } from "./title.js";

function Routes() {
  return (
    <Switch>
      {PAGES.map(({ path, component }) => (
        <Route key={path} path={path} component={component} />
      ))}
      <Route path="/defer">
        <Redirect to="/" replace />
      </Route>
      <Route>
        <Page title="Not found">
          <Empty title="There is no such page">
            <Link href="/">Go to the activity</Link>
          </Empty>
        </Page>
      </Route>
    </Switch>
  );
}

function TabTitle({ waiting }: { waiting: number }) {
  const title = `${waiting > 0 ? `(${waiting}) ` : ""}${pageTitle.value} · ClawSentry`;
  useEffect(() => {
    document.title = title;
  }, [title]);
  return null;
}

function Disconnected() {
  return (
    <div class="disconnected" role="status">
      {connection.value === "lost" && (
        <p class="banner">
          <strong>Disconnected from the gateway.</strong> Reconnecting… What you see may be out of date.
        </p>
      )}
    </div>
  );
}

function SignInNotes({ readOnly }: { readOnly: boolean }) {
  const dismiss = () => {
    linkIgnored.value = false;
  };
  return (
    <>
      {linkIgnored.value && (
        <p class="banner" role="status">
          The gateway did not accept that link's token, so you stay signed in as before.
          <button type="button" onClick={dismiss}>
            Dismiss
          </button>
        </p>
      )}
      {readOnly && (
        <p class="banner">
          <span>
            <strong>Read-only.</strong> To answer, release or acknowledge, sign in with what{" "}
            <code>clawsentry token</code> shows.
          </span>
        </p>
      )}
    </>
  );
}

function Dashboard() {
  const inbox = useInbox();
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const firstPath = useRef<string | undefined>(path);
  const routes = useMemo(() => <Routes />, []);

  useEffect(() => {
    const mounted = new AbortController();
    void stayConnected(mounted.signal);
    return () => mounted.abort();
  }, []);
  useEffect(() => {
    if (path === firstPath.current) return;
    firstPath.current = undefined;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <InboxContext.Provider value={inbox}>
      <TabTitle waiting={inbox.approvals.data?.approvals.length ?? 0} />
      <div class="app">
        <Sidebar />
        <main id="main" ref={main} tabIndex={-1}>
          <Disconnected />
          <SignInNotes readOnly={inbox.operator === false} />
          {routes}
          <p class="screen-reader" role="status">
            {announcement}
          </p>
        </main>
      </div>
    </InboxContext.Provider>
  );
}

export function App() {
  return <Router base="/ui">{signedOut.value ? <SignIn /> : <Dashboard key={token.value} />}</Router>;
}
