export type { LlmUsage, LocalAgents, Server, ServerOptions, Services } from "./options.js";
export type { Health } from "./routes/health.js";
export type { SyncHandler } from "./rpc/handler.js";
export { startServer, startSocketServer, syncHandlerOf } from "./server.js";
