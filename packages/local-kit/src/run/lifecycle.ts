import { messageOf } from "@clawsentry/common";
import { auditRunnable } from "../audit/installed.js";
import { runSteps } from "../install/exec.js";
import { type ConfigChoice, exclusively, type Kit, logFile, requireInstallation } from "../kit.js";
import { type Plan, planFor } from "../plan.js";
import { launch, type Service, START_TIMEOUT_MS } from "./launch.js";
import { isAlive, terminate } from "./processes.js";
import { recordedServices, recordServices, runningServices, type ServiceRecord } from "./services.js";
import { type StackOptions, stackOf } from "./stack.js";

export interface StartOptions extends StackOptions, ConfigChoice {
  /** How long each service has to answer; 35 seconds by default. */
  timeoutMs?: number;
}

export interface Status {
  modes: string[];
  transport: string;
  config: string;
  /** Something was started, and all of it still runs. */
  running: boolean;
  services: { name: string; running: boolean; pid: number; url: string; log: string }[];
}

export async function demandRunnable(kit: Kit, plan: Plan): Promise<void> {
  const faults = (await auditRunnable(kit, plan)).filter(({ ok }) => !ok).map(({ detail }) => detail);
  if (faults.length > 0) throw new Error(`Nothing was started:\n  ${[...new Set(faults)].join("\n  ")}`);
}

export function status(kit: Kit, choice?: ConfigChoice): Status {
  const { modes, transport, config } = requireInstallation(kit, choice);
  const services = recordedServices(kit).map((record) => {
    const { name, pid, url } = record;
    return { name, running: isAlive(record), pid, url, log: logFile(kit, name) };
  });
  const running = services.length > 0 && services.every((service) => service.running);
  return { modes, transport, config, running, services };
}

async function end(kit: Kit, services: readonly ServiceRecord[]): Promise<void> {
  for (const service of services.toReversed()) {
    kit.onProgress?.(`Stop ${service.name}`);
    await terminate(service);
  }
}

/** Starts whatever is not running. If any of it fails, everything that this call started is stopped again. */
export async function start(outer: Kit, options: StartOptions = {}): Promise<Status> {
  const plan = planFor(outer, requireInstallation(outer, options));
  return exclusively(outer, async (kit) => {
    await demandRunnable(kit, plan);
    const before = runningServices(kit);
    const missing = stackOf(kit, plan, options).filter(
      ({ name }) => !before.some((service) => service.name === name),
    );
    const started: ServiceRecord[] = [];
    const begin = (service: Service) =>
      launch(service, {
        log: logFile(kit, service.name),
        timeoutMs: options.timeoutMs ?? START_TIMEOUT_MS,
        signal: kit.signal,
        // Recorded at once, so that `stop` finds it even if this process is killed.
        onSpawn(identity) {
          started.push({ name: service.name, url: service.url, ...identity });
          recordServices(kit, [...before, ...started]);
        },
      });
    try {
      await runSteps(
        kit,
        missing.map((service) => ({ title: `Start ${service.name}`, work: () => begin(service) })),
      );
    } catch (error) {
      await end(kit, started);
      recordServices(kit, before);
      throw new Error(`${messageOf(error)}\nEverything that this command started has been stopped.`, {
        cause: error,
      });
    }
    return status(kit, options);
  });
}

/** Stops the kit's services, the last started first, and gives their names. */
export async function stop(outer: Kit): Promise<string[]> {
  if (recordedServices(outer).length === 0) return [];
  return exclusively(outer, async (kit) => {
    const services = runningServices(kit);
    await end(kit, services);
    recordServices(kit, []);
    return services.map(({ name }) => name);
  });
}
