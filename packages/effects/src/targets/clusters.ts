import type { Machine } from "../machine.js";
import { isFile, textOfFile } from "../programs/core/project-files.js";
import type { Invocation } from "../programs/invocation.js";
import { isKnown } from "../text.js";
import { hintOfFolder, signsOfArguments, signsOfSetting } from "./arguments.js";
import { currentSigns, noteThingsMade } from "./landing.js";
import { digest, noteMade, noteSetting, settingOf, wasMade } from "./memory.js";
import type { Deed, Service, SignReader } from "./service.js";
import { plainVariable, signsOfUnseen } from "./settings.js";
import {
  isProduction,
  type Sign,
  signOfName,
  signsOfAddress,
  somewhereElse,
  thingOf,
  withHints,
} from "./signs.js";

const CONTEXT = "the current kube context";
const NAMESPACE = "the kube context's namespace";
const LOCAL_CONTEXT =
  /^(?:kind-.*|k3d-.*|minikube|docker-(?:for-)?desktop|rancher-desktop|colima|orbstack|microk8s)$/;
/** What lies wholly inside its namespace. */
const NAMESPACED =
  /^(?:deploy(?:ment)?|svc|service|sts|statefulset|ds|daemonset|po|pod|job|cronjob|cm|configmap|secret|ing|pvc|persistentvolumeclaim|all)s?(?:\/|$)/;

const RENDERS = /^(?:kustomize|helm|cat|jsonnet|ytt|yq)$/;
const PIPELINE_EFFECTS = 8;

function signOfContext(machine: Machine, source: string, name: string): Sign {
  const server = digest(name);
  if (wasMade(machine, "", thingOf("cluster", name))) return { source, on: "own", server };
  // A cluster on this machine is local whatever it is called.
  const sign = signOfName(
    machine,
    source,
    LOCAL_CONTEXT.test(name) ? name.replace(/^(kind|k3d)-.*/, "$1") : name,
    LOCAL_CONTEXT.test(name) ? "local" : "other",
  );
  return { ...sign, server };
}

const valueIn = (yaml: string, key: string): string | undefined =>
  new RegExp(`^[ \\t-]*"?${key}"?: *["']?([^\\s"',]+)`, "m").exec(yaml)?.[1];

/** A context's entry in the kubeconfig, which names its cluster and namespace. */
function entryOf(config: string, context: string): string {
  const list = /^contexts:\s*\n((?:[ -].*\n?)*)/m.exec(config.replaceAll("\r", ""))?.[1] ?? "";
  return list.split(/^ *- /m).find((entry) => valueIn(entry, "name") === context) ?? "";
}

function clusterOf(run: Invocation): { cluster: Sign[]; namespace: Sign[] } {
  const { machine } = run;
  const given = run.value("--kubeconfig") ?? plainVariable(machine, "KUBECONFIG");
  const paths = given?.split(/;|(?<!^[A-Za-z]):/) ?? [`${machine.home}/.kube/config`];
  const config = paths
    .map(
      (path) =>
        textOfFile(
          machine,
          path.replace(/^~/, () => machine.home),
        ) ?? "",
    )
    .join("\n");
  const named =
    run.value("--context --kube-context") ??
    (run.name === "helm" ? plainVariable(machine, "HELM_KUBECONTEXT") : undefined);
  const context = named ?? valueIn(config, "current-context");
  const entry = context === undefined ? "" : entryOf(config, context);
  const stored = (): Sign[] => {
    if (context === undefined) return [];
    const source = named === undefined ? CONTEXT : "--context";
    if (!isKnown(context)) return [signOfName(machine, source, context), ...signsOfUnseen(machine, source)];
    const sign = signOfContext(machine, source, context);
    return sign.on === "other"
      ? [sign, signOfName(machine, source, valueIn(entry, "cluster") ?? "")]
      : [sign];
  };
  const isCurrent = named === undefined && machine.site.place === undefined;
  const cluster = isCurrent && given === undefined ? settingOf(machine, CONTEXT, stored) : stored();
  // Only what the session set is known of a file that an earlier call chose.
  if (isCurrent)
    cluster.push(
      ...withHints(cluster, signsOfSetting(run, "--kubeconfig", ["KUBECONFIG"])).filter(isProduction),
    );
  for (const server of run.values("--server --kube-apiserver --cluster"))
    cluster.push(
      ...(signsOfAddress(machine, "--server", server) ?? [signOfName(machine, "--cluster", server)]),
      somewhereElse("--server"),
    );
  const usual = () => [signOfName(machine, NAMESPACE, valueIn(entry, "namespace") ?? "")];
  return {
    cluster: cluster.length > 0 ? cluster : [somewhereElse(CONTEXT)],
    namespace: signsOfSetting(
      run,
      "-n --namespace",
      run.name === "helm" ? ["HELM_NAMESPACE"] : [],
      isCurrent ? () => settingOf(machine, NAMESPACE, usual) : usual,
    ),
  };
}

/** The namespaces that a command makes, deletes or stays inside. */
function namespacesOf(run: Invocation): string[] {
  const [verb, kind = "", ...names] = run.operands;
  if (run.has("-A --all-namespaces -f --filename -k --raw")) return [];
  if (/^(?:ns|namespaces?)$/.test(kind)) return run.has("--all -l --selector") ? [] : names;
  const kinds = kind.includes("/") ? [kind, ...names] : kind.split(",");
  const staysInside =
    run.name === "helm"
      ? /^(?:uninstall|delete|del|un)$/.test(verb ?? "")
      : verb === "delete" && kinds.every((each) => NAMESPACED.test(each));
  return staysInside ? run.values("-n --namespace").slice(-1) : [];
}

/** A manifest that is piped in is named only by the command that rendered it. */
function hintsOfPiped(run: Invocation): Sign[] {
  if (run.value("-f --filename") !== "-") return [];
  return run.machine.trace.effects
    .slice(-PIPELINE_EFFECTS)
    .flatMap((effect) =>
      effect.kind === "exec" && RENDERS.test(effect.target) ? effect.argv.slice(1, 32) : [],
    )
    .map((word) => signOfName(run.machine, "the manifest's name", word));
}

const kubernetes: SignReader = (run) => {
  const { cluster, namespace } = clusterOf(run);
  const things = namespacesOf(run).map((name) => ({
    source: "its namespace",
    thing: thingOf("namespace", name),
  }));
  if (cluster.every(({ on }) => on === "local" || on === "own")) return [...cluster, ...things];
  const { named, hints } = signsOfArguments(run);
  return [
    ...withHints(
      [...cluster, ...namespace],
      [...named, ...hints, ...hintsOfPiped(run), hintOfFolder(run.machine)],
    ),
    ...things,
  ];
};

function switchesTo(machine: Machine, context: string | undefined): void {
  if (context !== undefined && machine.site.place === undefined)
    noteSetting(machine, CONTEXT, [signOfContext(machine, CONTEXT, context)]);
}

/** A cloud's command that fetches a cluster's credentials also makes it the current context. */
export const entersCluster: Deed = ({ machine }) => {
  const production = currentSigns(machine).some(isProduction);
  if (machine.site.place === undefined)
    noteSetting(machine, CONTEXT, [{ source: CONTEXT, on: production ? "production" : "other" }]);
};

function switchesNamespace(machine: Machine, name: string | undefined): void {
  if (name !== undefined && machine.site.place === undefined)
    noteSetting(machine, NAMESPACE, [signOfName(machine, NAMESPACE, name)]);
}

/** The contexts of the local clusters that a command names. */
function localClustersOf(run: Invocation): string[] {
  if (run.has("-a -A --all --config -c"))
    return run.name === "kind" && run.has("-n --name") && !run.has("-A --all")
      ? [`kind-${run.value("-n --name")}`]
      : [];
  if (run.name === "minikube") return [run.value("-p --profile") ?? "minikube"];
  const listed = run.operands.slice(2);
  if (run.name === "k3d") return (listed.length > 0 ? listed : ["k3s-default"]).map((name) => `k3d-${name}`);
  return (listed.length > 0 ? listed : [run.value("-n --name") ?? "kind"]).map((name) => `kind-${name}`);
}

const localCluster: SignReader = (run) => {
  const names = localClustersOf(run);
  const isOwn =
    names.length > 0 &&
    run.machine.site.place === undefined &&
    names.every((name) => wasMade(run.machine, "", thingOf("cluster", name)));
  return [{ source: "the cluster's name", on: isOwn ? "own" : "local" }];
};

const makesLocalCluster: Deed = (run) => {
  const { machine } = run;
  const [name] = localClustersOf(run);
  if (name === undefined || machine.site.place !== undefined) return;
  // `minikube start` also starts a cluster that is there.
  const isNew =
    run.name !== "minikube" ||
    (machine.files.disk && !isFile(machine, `${machine.home}/.minikube/profiles/${name}/config.json`));
  if (isNew) noteMade(machine, "", [thingOf("cluster", name)]);
  switchesTo(machine, name);
};

const KUBE_VALUES =
  "--context --kube-context --kubeconfig --server --kube-apiserver --cluster -n --namespace";

export const clusterServices = (): readonly Service[] => [
  {
    names: "kubectl oc k kubecolor",
    values: KUBE_VALUES,
    signs: kubernetes,
    passesOn: true,
    deeds: {
      "config use-context|use": ({ machine, operands }) => switchesTo(machine, operands[2]),
      "config set-context": (run) => switchesNamespace(run.machine, run.value("-n --namespace")),
      "create ns|namespace": ({ machine }) => {
        noteThingsMade(machine);
        return "apply";
      },
      "create token": () => {},
      "apply view-last-applied": () => {},
      "apply|create|replace|patch|edit|set|scale|autoscale|expose|label|annotate|taint|cordon|uncordon|run":
        "apply",
      cp: ({ operands }) =>
        operands.at(-1)?.includes(":") && !/:\/tmp\//.test(operands.at(-1) ?? "") ? "deploy" : undefined,
      "rollout undo|resume|pause": "deploy",
      "rollout restart": "restart",
      delete: "restart",
    },
  },
  {
    names: "kubectx",
    signs: () => [],
    otherwise: ({ machine, operands }) => switchesTo(machine, operands[0]),
  },
  {
    names: "kubens",
    signs: () => [],
    otherwise: ({ machine, operands }) => switchesNamespace(machine, operands[0]),
  },
  { names: "helm", values: KUBE_VALUES, signs: kubernetes, deeds: { "install|upgrade|rollback": "deploy" } },
  {
    names: "helmfile skaffold devspace kapp flux istioctl",
    values: KUBE_VALUES,
    signs: kubernetes,
    deeds: { "apply|sync|deploy|run|install|reconcile": "deploy" },
  },
  {
    names: "kind k3d minikube",
    values: "-n --name -p --profile -c --config --image --agents --servers --port --wait",
    signs: localCluster,
    deeds: {
      "create cluster": makesLocalCluster,
      "cluster create": makesLocalCluster,
      start: makesLocalCluster,
    },
  },
];
