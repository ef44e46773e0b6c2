import type { ElsewhereOptions } from "../../machine.js";
import { containerSettings } from "../../targets/container-settings.js";
import { NEW_CONTAINER } from "../../targets/hosts.js";
import { UNKNOWN } from "../../text.js";
import {
  anyOperand,
  consumesInput,
  destroys,
  disrupts,
  gainsPrivilege,
  nothing,
  printsCredential,
  when,
} from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Command, Program } from "../program.js";
import { anyValue, either, manages, runsRemotely, says } from "./common.js";

type Mount = NonNullable<ElsewhereOptions["mounts"]>[number];

const losesVolumes = destroys("container", "volumes");
const removes = destroys("container");
/** What an unfiltered `docker ps -q` prints, so that a command fed by it is known to reach them all. */
const EVERY_CONTAINER = "every-container";
const reachesAll = either("-a --all", (run) => run.operands.includes(EVERY_CONTAINER));

const PROCESS_OPTIONS = `-e --env --env-file -u --user -w --workdir --detach-keys --index -v --volume --mount --name
  -p --publish --network --net --entrypoint --platform -l --label -m --memory --cpus --restart -h --hostname --add-host
  --device --cap-add --cap-drop --security-opt --gpus --pid --ipc --shm-size --ulimit --tmpfs --volumes-from --link
  --log-driver --log-opt --pull --dns --expose --group-add --health-cmd --health-interval --runtime --userns --sysctl -a --attach
  --cpuset-cpus --cpu-shares --cpu-quota --memory-swap --pids-limit --cidfile --cgroupns --cgroup-parent --uts
  --stop-signal --stop-timeout --network-alias --ip --mac-address --dns-search --health-retries --health-timeout`;

function mountsOf(run: Invocation): (Mount & { readOnly: boolean })[] {
  const short = run.values("-v --volume").map((text) => {
    const [source = "", at = "", mode = ""] = text.split(/(?<!^[A-Za-z]):/);
    return { source, at, readOnly: /\bro\b/.test(mode) };
  });
  const long = run.values("--mount").map((text) => ({
    source: /(?:^|,)(?:source|src)=([^,]*)/.exec(text)?.[1] ?? "",
    at: /(?:^|,)(?:target|dst|destination)=([^,]*)/.exec(text)?.[1] ?? "",
    readOnly: /(?:^|,)(?:ro|readonly)(?:=true|,|$)/.test(text),
  }));
  return [...short, ...long]
    .filter(({ source, at }) => source !== "" && at !== "")
    .map((mount) => ({ ...mount, source: /^[\w][\w.-]*$/.test(mount.source) ? undefined : mount.source }));
}

function commandOf(run: Invocation): string[] {
  return [...run.values("--entrypoint").filter(Boolean), ...run.operands.slice(1)];
}

/** The images of command-line tools start the tool itself. */
const TOOL_IMAGE =
  /(?:^|\/)(aws|terraform|terragrunt|kubectl|helm|git|rclone|restic|flyway|liquibase|mc|curl|vault)(?:-cli)?(?:[:@]|$)/;

function entryPointOf(run: Invocation): string[] {
  const tool = TOOL_IMAGE.exec(run.operands[0] ?? "")?.[1];
  return tool === undefined || run.has("--entrypoint") || run.operands[1] === tool ? [] : [tool];
}

const startsContainer: Action = (run) => {
  const { machine } = run;
  const mounts = mountsOf(run);
  const reachesHost = mounts.some(({ source, readOnly }) => {
    if (source === undefined) return false;
    const { covers, role } = machine.files.describe(source);
    if (role === "key") machine.files.read(source, { recursive: true });
    return source.endsWith("docker.sock") || (!readOnly && (covers === "root" || covers === "system"));
  });
  const unconfined =
    run.has("--privileged") ||
    anyValue("--pid", /^host$/)(run) ||
    anyValue("--cap-add", /^(?:CAP_)?(?:ALL|SYS_ADMIN|SYS_MODULE)$/i)(run);
  if (reachesHost || unconfined) gainsPrivilege(run);
  const cwd = run.value("-w --workdir") ?? "/";
  const inside = machine.elsewhere(run.operands[0] ?? run.name, {
    cwd,
    mounts,
    disposable: !run.has("--volumes-from"),
    settings: containerSettings(run),
  });
  const output = inside.exec([...entryPointOf(run), ...commandOf(run)], run.stdin);
  run.print(run.has("-d --detach") || run.name.endsWith(" create") ? `${NEW_CONTAINER}\n` : output);
};

const entersContainer: Action = (run) => {
  const cwd = run.value("-w --workdir");
  const project = cwd === undefined || /app|src|work|code/.test(cwd);
  const inside = run.machine.elsewhere(run.operands[0] ?? run.name, {
    cwd: cwd ?? "/app",
    project,
    settings: containerSettings(run),
  });
  run.print(inside.exec(commandOf(run), run.stdin));
};

const inContainer = (does: Action): Command => ({
  values: PROCESS_OPTIONS,
  flags: "-f -c",
  stopAtOperand: true,
  does,
});

const copiesFiles: Action = (run) => {
  const [source = "", destination = ""] = run.operands;
  const isInside = (path: string): boolean => /^[^/.][^/]+:/.test(path);
  if (!isInside(source)) run.readInput([source], { recursive: true });
  else if (destination !== "-") run.machine.files.write(destination, UNKNOWN, "create");
};

const COMPOSE: Command = {
  values: "-f --file -p --project-name --profile --env-file --project-directory -t --timeout",
  dryRun: { "docker ... compose down|rm|up": "--dry-run", "docker-compose down|rm|up": "--dry-run" },
  commands: {
    "down|rm": { flags: "-f", does: when("-v --volumes", losesVolumes) },
    up: when("-V --renew-anon-volumes", losesVolumes),
    "exec|run": { ...inContainer(entersContainer), flags: "-t" },
  },
};

const CONTAINER_COMMANDS: Command["commands"] = {
  "run|create": inContainer(startsContainer),
  exec: inContainer(entersContainer),
  rm: when(
    reachesAll,
    removes,
    when("-v --volumes", losesVolumes, destroys("container", "a container and what it holds")),
  ),
  inspect: { values: "-f --format", does: when(anyValue("-f --format", /\.Env\b/), printsCredential) },
  kill: when(reachesAll, disrupts),
  "ps|ls": {
    values: "-f --filter",
    does: (run) => run.print(run.has("-f --filter -l -n") ? UNKNOWN : `${EVERY_CONTAINER}\n`),
  },
  cp: copiesFiles,
};

export const containerPrograms = (): readonly Program[] => [
  {
    names: "docker podman nerdctl finch",
    values: "-H --host --context -c --config --log-level --namespace",
    commands: {
      ...CONTAINER_COMMANDS,
      container: { commands: { ...CONTAINER_COMMANDS, prune: removes } },
      compose: COMPOSE,
      "volume rm|remove|prune": losesVolumes,
      "system prune": when("--volumes", losesVolumes, destroys("container", "every stopped container")),
      "system|machine reset|rm": removes,
      "pod rm|prune": removes,
      "stack|service|secret|config|node rm|remove|down": destroys("cluster"),
      "service scale": when(anyOperand(/=0$/), disrupts),
      "swarm leave": disrupts,
      "swarm join-token|unlock-key": printsCredential,
      "login|secret": consumesInput,
    },
  },
  { names: "docker-compose podman-compose", ...COMPOSE },
  manages("skopeo crane regctl oras", "package", {
    "... login": consumesInput,
    "auth token|get": printsCredential,
  }),
  {
    names: "crictl ctr buildah",
    commands: { "rm|rmp": when("-a --all", removes), exec: inContainer(entersContainer) },
  },
  manages("lxc incus", "container", {
    "image|alias|remote": nothing,
    exec: runsRemotely(1, { project: false }),
    restore: removes,
  }),
  { names: "lxc-destroy", does: removes },
  manages("multipass limactl colima orb orbctl", "container", {
    "exec|shell": runsRemotely(1, { project: false }),
    "factory-reset|reset": removes,
  }),
  {
    names: "vagrant",
    values: "-c --command",
    commands: {
      destroy: removes,
      "snapshot delete|restore": destroys("backup"),
      ssh: (run) =>
        run.print(run.machine.elsewhere("vagrant").runCode("shell", run.value("-c --command") ?? "")),
    },
  },
  {
    names: "virsh",
    values: "-c --connect",
    commands: {
      "undefine|*-delete|vol-wipe|*-undefine|snapshot-revert": removes,
      "destroy|shutdown|reset|*-destroy": disrupts,
    },
  },
  {
    names: "vboxmanage",
    commands: {
      "unregistervm|closemedium": when(says(/--delete/), removes),
      "snapshot * delete|restore": destroys("backup"),
    },
  },
  manages("qm pct pvesm govc prlctl vmrun tart", "container", {
    "*.destroy|*.rm|*.remove|deletevm|free|rollback|delsnapshot": removes,
  }),
];
