export { judgeInProcess } from "@clawsentry/cli/src/resident/in-process";
