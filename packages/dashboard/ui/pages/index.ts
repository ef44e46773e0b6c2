import type { FunctionComponent } from "preact";
import type { IconName } from "../parts/icon.js";
import type { Inbox } from "../shell/inbox.js";
import { ActivityPage } from "./activity.js";
import { AlertsPage } from "./alerts.js";
import { ChatPage } from "./chat.js";
import { GrantsPage } from "./grants.js";
import { RulesPage } from "./rules.js";
import { SessionPage } from "./session.js";
import { SessionsPage } from "./sessions.js";
import { TeamPage } from "./team.js";

interface PageEntry {
  /** Below `/ui`. */
  path: string;
  component: FunctionComponent;
  /** Its place in the navigation, which also gives it a number key. */
  menu?: { label: string; icon: IconName; badge?(inbox: Inbox): number | undefined };
}

/** A new page is one file in this folder and one entry here. */
export const PAGES: readonly PageEntry[] = [
  {
    path: "/",
    component: ActivityPage,
    menu: { label: "Activity", icon: "activity", badge: ({ approvals }) => approvals.data?.approvals.length },
  },
  { path: "/sessions", component: SessionsPage, menu: { label: "Sessions", icon: "sessions" } },
  { path: "/sessions/:id", component: SessionPage },
  {
    path: "/alerts",
    component: AlertsPage,
    menu: { label: "Alerts", icon: "alerts", badge: ({ unacknowledged }) => unacknowledged },
  },
  { path: "/rules", component: RulesPage, menu: { label: "Rules", icon: "rules" } },
  { path: "/chat", component: ChatPage, menu: { label: "Chat", icon: "chat" } },
  { path: "/grants", component: GrantsPage, menu: { label: "Grants", icon: "grants" } },
  { path: "/team", component: TeamPage, menu: { label: "Team", icon: "team" } },
];
