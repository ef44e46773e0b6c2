import { writeFileSync } from "node:fs";
import { GENERATED_FILES } from "@clawsentry/cli/src/config/docs";

for (const [path, text] of Object.entries(GENERATED_FILES)) {
  writeFileSync(new URL(`../../../${path}`, import.meta.url), text);
}
