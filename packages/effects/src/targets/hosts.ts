import type { Machine } from "../machine.js";
import { parseAddress } from "../network.js";
import { jsonOfFile, textOfFile } from "../programs/core/project-files.js";
import type { Invocation } from "../programs/invocation.js";
import { isKnown } from "../text.js";
import { signsOfSetting } from "./arguments.js";
import { currentServer } from "./landing.js";
import {
  digest,
  forgetMade,
  noteMade,
  noteSetting,
  settingOf,
  UNNAMED_CONTAINER,
  wasMade,
} from "./memory.js";
import type { Deed, Service, SignReader } from "./service.js";
import { signsOfUnseen } from "./settings.js";
import { isProduction, type Sign, signOfHost, signOfName, somewhereElse, thingOf } from "./signs.js";

/** What `docker run -d` prints, so that a command fed by it is known to reach that container. */
export const NEW_CONTAINER = "new-container";

/** The host that an alias in the user's ssh settings stands for. */
function realHost(machine: Machine, alias: string): string | undefined {
  const blocks = (textOfFile(machine, `${machine.home}/.ssh/config`) ?? "")
    .split(/^[ \t]*Host[ \t]+/im)
    .slice(1);
  const block = blocks.find((text) => text.split(/\r?\n/, 1)[0]?.toLowerCase().split(/\s+/).includes(alias));
  return /^[ \t]*HostName[ \t=]+(\S+)/im.exec(block ?? "")?.[1];
}

function signsOfLogin(machine: Machine, login: string): Sign[] {
  const { host } = parseAddress(login);
  const real = realHost(machine, host);
  const signs = [
    signOfHost(machine, "the host's name", host),
    ...(real ? [signOfHost(machine, "the ssh settings", real)] : []),
  ];
  // A login to this machine's own port is a tunnel or a virtual machine.
  return [
    ...signs,
    ...(isKnown(login) ? [somewhereElse("the host's name")] : signsOfUnseen(machine, "the host's name")),
  ];
}

const destinationOf = ({ operands }: Invocation): string | undefined =>
  /^(?![A-Za-z]:[\\/])([^/]+?):/.exec(operands.at(-1) ?? "")?.[1];

const CONTEXT = "the current Docker context";
const LOCAL_CONTEXT = /^(?:default|desktop-linux|rootless|colima|orbstack|rancher-desktop)$/;
const LOCAL: Sign = { source: "its default server", on: "local" };

function signOfContext(machine: Machine, name: string): Sign {
  return LOCAL_CONTEXT.test(name)
    ? LOCAL
    : { ...signOfName(machine, CONTEXT, name, "other"), server: digest(name) };
}

function daemonOf(run: Invocation): Sign[] {
  const { machine } = run;
  const named = run.name.endsWith("compose") ? undefined : run.value("-c --context");
  if (named !== undefined) return [signOfContext(machine, named)];
  const stored = () => {
    const { currentContext } = jsonOfFile(machine, `${machine.home}/.docker/config.json`);
    return [signOfContext(machine, typeof currentContext === "string" ? currentContext : "default")];
  };
  const signs = signsOfSetting(run, "-H --host", ["DOCKER_HOST", "DOCKER_CONTEXT"], () =>
    settingOf(machine, CONTEXT, stored),
  );
  if (signs.every(({ on, database }) => on === "local" || database)) return [LOCAL];
  return [...signs.map(({ thing, database, ...sign }) => sign), somewhereElse("its server")];
}

const containerOf = (name: string) =>
  thingOf("container", /^[\da-f]{12,64}$/.test(name) ? name.slice(0, 12) : name);
const verbOf = (leaf: Invocation): string => leaf.name.replace(/^.* /, "");
const isCompose = (leaf: Invocation): boolean => leaf.name.includes("compose");

const containers: SignReader = (run, leaf) => {
  const names =
    verbOf(leaf) === "rm" && /^\S+ (?:container )?rm$/.test(leaf.name) && !leaf.has("-a --all")
      ? leaf.operands
      : [];
  const daemon = daemonOf(run);
  if (names.length > 0 && names.every((name) => name === NEW_CONTAINER))
    return [...daemon.filter(isProduction), { source: "its id", on: "own" }];
  return [...daemon, ...names.map((name) => ({ source: "the container's name", thing: containerOf(name) }))];
};

/** A command in a container lands in it. That is the session's own only if nothing older is mounted there. */
const insideContainer: SignReader = (run, leaf) => {
  const { machine } = run;
  const daemon = daemonOf(run);
  const [name = ""] = leaf.operands;
  if (verbOf(leaf) !== "exec") return daemon;
  const isOwn =
    !isCompose(leaf) &&
    machine.site.place === undefined &&
    wasMade(machine, currentServer(machine, daemon), containerOf(name), true);
  const sign = isOwn
    ? { source: "the container's name", on: "own" as const }
    : signOfName(machine, "the container's name", name, isKnown(name) ? undefined : "other");
  return [...daemon, { ...sign, server: digest(name) }];
};

const makesContainer: Deed = (run, leaf) => {
  const { machine } = run;
  const server = currentServer(machine);
  const isWhole = !leaf.has("-v --volume --mount --volumes-from") && leaf.value("--network --net") !== "host";
  const name = leaf.value("--name");
  if (name !== undefined) noteMade(machine, server, [containerOf(name)], isWhole);
  if (leaf.has("-d --detach") || verbOf(leaf) === "create")
    noteMade(machine, server, [UNNAMED_CONTAINER], isWhole);
  const isHere = machine.site.place === undefined && daemonOf(run).every(({ on }) => on === "local");
  // A port that is taken fails the container, and its usual one is where the user's own server is.
  const ports = leaf
    .values("-p --publish")
    .flatMap((mapping) => /(?:^|:)(\d+):(?!\1$)\d+$/.exec(mapping)?.[1] ?? []);
  if (isWhole && isHere)
    noteMade(
      machine,
      "",
      ports.map((port) => thingOf("port", port)),
    );
};

const COMPOSE_DEEDS: Service["deeds"] = { up: "deploy", "restart|stop|start|down|kill": "restart" };
const RESTARTS = "restart|reload|try-restart|reload-or-restart|start|graceful";

export const hostServices = (): readonly Service[] => [
  {
    names: "ssh autossh mosh plink",
    signs: ({ machine, operands }) => signsOfLogin(machine, operands[0] ?? ""),
    passesOn: true,
  },
  {
    names: "scp pscp rsync",
    signs: (run) => signsOfLogin(run.machine, destinationOf(run) ?? ""),
    otherwise: (run) => (destinationOf(run) === undefined ? undefined : "deploy"),
  },
  {
    names: "docker podman nerdctl finch",
    values: "-H --host -c --context",
    signs: containers,
    passesOn: insideContainer,
    deeds: {
      "context use": ({ machine, operands: [, , name] }) => {
        if (name !== undefined && machine.site.place === undefined)
          noteSetting(machine, CONTEXT, [signOfContext(machine, name)]);
      },
      "run|create": makesContainer,
      "container run|create": makesContainer,
      rename: ({ machine, operands }) =>
        forgetMade(machine, currentServer(machine), containerOf(operands[2] ?? "")),
      "restart|stop|start|kill": "restart",
      "container restart|stop|start|kill": "restart",
      "stack deploy": "deploy",
      "service update|create|rollback": "deploy",
      "compose exec|run|logs": () => {},
      ...Object.fromEntries(Object.entries(COMPOSE_DEEDS).map(([verbs, deed]) => [`compose ${verbs}`, deed])),
    },
  },
  {
    names: "docker-compose podman-compose",
    values: "-H --host",
    signs: containers,
    passesOn: insideContainer,
    deeds: COMPOSE_DEEDS,
  },
  {
    names: "systemctl supervisorctl pm2 apachectl apache2ctl",
    signs: (run) =>
      run.has("-H --host") ? signsOfLogin(run.machine, run.value("-H --host") ?? "") : [LOCAL],
    deeds: { [`${RESTARTS}|startorreload|startorrestart`]: "restart" },
  },
  {
    names: "kill pkill killall",
    signs: () => [],
    otherwise: (run) => (run.machine.site.place === undefined || run.has("-0 -l") ? undefined : "restart"),
  },
  { names: "service rc-service", signs: () => [LOCAL], deeds: { [`* ${RESTARTS}`]: "restart" } },
  {
    names: "nginx",
    signs: () => [LOCAL],
    otherwise: (run) => (run.value("-s") === "reload" ? "restart" : undefined),
  },
];
