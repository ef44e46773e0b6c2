import * as v from "valibot";
import { type Route, route } from "../http/route.js";
import { approvalRoutes } from "./approvals.js";
import { checkpointRoutes } from "./checkpoints.js";
import { decisionRoutes } from "./decisions.js";
import { grantRoutes } from "./grants.js";
import { healthRoutes } from "./health.js";
import { metricsRoute } from "./metrics.js";
import { operationRoutes } from "./operations.js";
import { policyRoutes } from "./policy.js";
import { reportRoutes } from "./reports.js";
import { streamRoute } from "./stream.js";
import { teamRoutes } from "./team.js";

export const ROUTES: Route[] = [
  ...decisionRoutes,
  ...approvalRoutes,
  ...grantRoutes,
  ...policyRoutes,
  ...reportRoutes,
  ...operationRoutes,
  ...checkpointRoutes,
  ...teamRoutes,
  streamRoute,
  ...healthRoutes,
  metricsRoute,
  route({
    method: "get",
    path: "/openapi.json",
    summary: "This document",
    needs: "open",
    response: v.looseObject({}),
    handle: async (_, { options }) =>
      (await import("../openapi.js")).openApiDocument(ROUTES, options.version),
  }),
];
