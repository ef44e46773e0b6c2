import { join } from "node:path";
import { objectOrEmpty } from "@clawsentry/common";
import { listCodexHooks } from "../../install/codex-trust.js";
import { type Checkup, fail, type Installation, type Remark, warn } from "../finding.js";
import { inProject, settingsIn, turnedOff } from "./settings.js";

async function codexTrust(checkup: Checkup, folder: string, installed: Installation[]): Promise<Remark[]> {
  const fix =
    "Run `clawsentry init codex` with codex on the PATH, or start codex and trust the hooks in its review screen.";
  const hooks = await listCodexHooks(checkup, checkup.project).catch((error: Error) => error);
  if (Array.isArray(hooks)) {
    const judging = hooks.filter(({ eventName }) => eventName === "preToolUse");
    if (judging.some(({ enabled, trustStatus }) => enabled && /^(trusted|managed)$/.test(trustStatus)))
      return [];
    if (judging.length === 0) {
      return [
        fail(
          "Codex does not load the hook.",
          "Trust the project in Codex, and check that it accepts the whole hooks file.",
        ),
      ];
    }
    if (!judging.some(({ enabled }) => enabled))
      return [fail("The hook is disabled in Codex.", "Enable it under /hooks in codex.")];
    return [fail("Codex does not trust the hook, so it silently skips it.", fix)];
  }
  const trusted = Object.keys(
    objectOrEmpty(objectOrEmpty(settingsIn(join(folder, "config.toml")).hooks).state),
  );
  if (!installed.some(({ path }) => trusted.some((key) => key.startsWith(`${path}:pre_tool_use:`)))) {
    return [fail("Codex has no record of trust in the hook, so it silently skips it.", fix)];
  }
  return [
    warn(
      `Could not ask Codex whether its trust in the hook is current: ${hooks?.message ?? "codex is not on the PATH"}.`,
    ),
  ];
}

export async function codex(checkup: Checkup, folder: string, installed: Installation[]): Promise<Remark[]> {
  const off = [join(folder, "config.toml"), ...inProject(checkup, ".codex/config.toml")].filter((path) => {
    const features = objectOrEmpty(settingsIn(path).features);
    return features.hooks === false || features.codex_hooks === false;
  });
  if (off.length > 0) return off.map((path) => turnedOff(path, "`hooks = false` under [features]"));
  return codexTrust(checkup, folder, installed);
}
