import { alertView } from "../alerts.js";
import type { Context } from "../context.js";
import type { Reports } from "../supervisor-types.js";
import { digest } from "./digest.js";
import { recordReports } from "./records.js";
import { sessionReports } from "./sessions.js";
import { summary } from "./summary.js";
import { windowOf } from "./window.js";

const DAY_S = 86_400;

export function createReports(context: Context): Reports {
  return {
    summary: (options) => summary(context, options?.windowSeconds),
    digest: ({ windowSeconds = DAY_S, member, project } = {}) =>
      digest(context, { since: Math.max(0, context.now() - windowSeconds * 1000), member, project }),
    ...sessionReports(context),
    ...recordReports(context),
    async alerts({ windowSeconds, ...filter } = {}) {
      const { since, stamp } = windowOf(context.now(), windowSeconds);
      const { alerts, unacknowledged } = await context.store.alerts({ ...filter, since });
      return { ...stamp, total_unacknowledged: unacknowledged, alerts: alerts.map(alertView) };
    },
  };
}
