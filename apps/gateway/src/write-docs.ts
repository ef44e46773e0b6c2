import { readFileSync, writeFileSync } from "node:fs";
import { generateDocs } from "@clawsentry/cli/src/docs/index";

const inRepository = (path: string) => new URL(`../../../${path}`, import.meta.url);
const files = await generateDocs((path) => readFileSync(inRepository(path), "utf8"));
for (const [path, text] of Object.entries(files)) writeFileSync(inRepository(path), text);
