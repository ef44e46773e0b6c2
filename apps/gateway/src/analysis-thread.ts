import { serveAnalyses } from "@clawsentry/engine/src/threads";

serveAnalyses();
