import { serveAnalyses } from "@clawsentry/engine/threads";

serveAnalyses();
