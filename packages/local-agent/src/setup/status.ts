import { agentOptionsFrom, skillsFrom } from "@clawsentry/agent/config";
import { ownersOf } from "@clawsentry/channels/config";
import { messageOf } from "@clawsentry/common";
import { BUILT_IN_SKILLS, type Setup } from "../config.js";
import { describeJob, openJobs } from "../cron/jobs.js";
import { generatedApiKey } from "../http/api-key.js";
import { rolesIn } from "../people/rights.js";
import { toolWarnings } from "../tools/index.js";

/** What is set up. It asks no provider or server, and holds no key from the config. */
export async function statusOf(setup: Setup) {
  const { config, configFile, env, workspace, privateDir, unsupported } = setup;
  const problems: string[] = [];
  const warnings = [...setup.warnings, ...toolWarnings(setup)];
  const onWarning = (message: string) => void warnings.push(message);
  const context = { workspace, configFile, env, onWarning, builtInSkills: BUILT_IN_SKILLS };
  let model: { id: string; provider: string } | undefined;
  try {
    const { id, provider } = agentOptionsFrom(config, context).model;
    model = { id, provider };
  } catch (error) {
    problems.push(messageOf(error));
  }
  const skills = await skillsFrom(config, context)();
  return {
    ok: problems.length === 0,
    config: configFile,
    workspace,
    privateDir,
    model,
    apiKey: config.api.apiKey ? undefined : await generatedApiKey(setup),
    owners: [...rolesIn(setup)].flatMap(([channel, roles]) =>
      ownersOf(roles).map((id) => `${channel} ${id}`),
    ),
    skills: skills.map(({ name, missing }) =>
      missing.length > 0 ? `${name} (needs ${missing.join(", ")})` : name,
    ),
    mcpServers: Object.keys(config.tools.mcpServers),
    channels: Object.entries(config.channels).flatMap(([name, channel]) => (channel ? name : [])),
    jobs: openJobs(privateDir)
      .read()
      .map((job) => `${describeJob(job, config.agents.defaults.timezone)} (${job.origin.sessionKey})`),
    unsupported,
    warnings,
    problems,
  };
}
