import { useContext } from "preact/hooks";
import { Link, useLocation } from "wouter-preact";
import { connection } from "../gateway/stream.js";
import { signOut, token } from "../gateway/token.js";
import { PAGES } from "../pages/index.js";
import { Icon, type IconName } from "../parts/icon.js";
import { count } from "../parts/labels.js";
import { InboxContext } from "./inbox.js";
import { useKeys } from "./keys.js";
import { notifications, theme } from "./preferences.js";
import { ShortcutHelp } from "./shortcut-help.js";

const CONNECTION = { connecting: "Connecting", live: "Live", lost: "Offline", stale: "Out of date" };
const NEXT_THEME = { system: "light", light: "dark", dark: "system" } as const;

function Navigation() {
  const inbox = useContext(InboxContext);
  const [here, navigate] = useLocation();
  const listed = PAGES.flatMap(({ path, menu }) => (menu ? [{ path, ...menu }] : []));
  useKeys(Object.fromEntries(listed.map(({ path }, index) => [index + 1, () => navigate(path)])));
  return (
    <nav aria-label="Pages">
      {listed.map(({ path, label, icon, badge }) => {
        const waiting = badge?.(inbox);
        const current = here === path || here.startsWith(`${path}/`);
        return (
          <Link key={path} href={path} aria-current={current ? "page" : undefined}>
            <Icon name={icon} />
            {label}
            {waiting ? <span class={`badge ${icon}`}>{count(waiting)}</span> : null}
          </Link>
        );
      })}
    </nav>
  );
}

function Tool({ icon, children, onClick }: { icon: IconName; children: string; onClick(): void }) {
  return (
    <button type="button" title={children} onClick={onClick}>
      <Icon name={icon} />
      <span>{children}</span>
    </button>
  );
}

function NotificationSwitch() {
  if (!("Notification" in window)) return null;
  const on = notifications.value === "on" && Notification.permission === "granted";
  const toggle = async () => {
    notifications.value = "off";
    if (on) return;
    if ((await Notification.requestPermission()) === "granted") notifications.value = "on";
    else alert("This browser blocks notifications from the dashboard. Allow them in the site's settings.");
  };
  return (
    <Tool icon="bell" onClick={toggle}>
      {on ? "Stop notifying me" : "Notify me of approvals"}
    </Tool>
  );
}

export function Sidebar() {
  const { approvals } = useContext(InboxContext);
  const state = connection.value === "live" && approvals.error ? "stale" : connection.value;
  const nextTheme = () => {
    theme.value = NEXT_THEME[theme.value];
  };
  return (
    <header class="sidebar">
      <a class="skip" href="#main">
        Skip to content
      </a>
      <div class="brand">
        <img src="/ui/icon.svg" alt="" width={20} height={20} />
        ClawSentry
        <span class={`connection ${state}`}>{CONNECTION[state]}</span>
      </div>
      <Navigation />
      <div class="sidebar-tools">
        <NotificationSwitch />
        <Tool icon="theme" onClick={nextTheme}>{`Theme: ${theme.value}`}</Tool>
        <ShortcutHelp />
        {token.value && (
          <Tool icon="exit" onClick={signOut}>
            Sign out
          </Tool>
        )}
      </div>
    </header>
  );
}
