export { parsePolicy } from "@clawsentry/policy/parse";
