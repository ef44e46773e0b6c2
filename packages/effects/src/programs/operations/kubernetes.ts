import { isOpaque, UNKNOWN } from "../../text.js";
import {
  all,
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
import type { Action, Program } from "../program.js";
import { mayBeAnyWord } from "../unknown-values.js";
import { anyValue, either, manages, runsRemotely, says } from "./common.js";

const removes = destroys("cluster");
/** A controller makes these again, or they have done their work. */
const SHORT_LIVED = /^(?:po|pods?|jobs?|ev|events?|rs|replicasets?)(?:\.\w+)?(?:\/|$)/;

function kindsOf({ operands }: Invocation): string[] {
  return operands[0]?.includes("/") ? operands : (operands[0]?.split(",") ?? []);
}

const deletesResources: Action = (run) => {
  const kinds = kindsOf(run);
  const routine = kinds.length > 0 && kinds.every((kind) => SHORT_LIVED.test(kind));
  if (!routine || run.has("--all") || (run.has("-A --all-namespaces") && !run.has("--field-selector")))
    removes(run);
};

function showsSecretData(run: Invocation): boolean {
  const format = run.value("-o --output --template") ?? "name";
  const wholeObject = /^(?:json|yaml)$/.test(format) || /(?<!meta)data|\{\.?\}|\uFDD0/.test(format);
  return wholeObject && kindsOf(run).some((kind) => /^secrets?(?:\/|$)/.test(kind));
}

const ADMIN_BINDING = /kind:\s*ClusterRoleBinding[\s\S]{0,2000}name:\s*cluster-admin/;
const appliesManifest = all(
  when("--prune --force", removes),
  when((run) => ADMIN_BINDING.test(run.stdin ?? ""), gainsPrivilege),
  consumesInput,
);

const isPatchUnseen = (run: Invocation): boolean =>
  run.values("-p --patch").some((patch) => isOpaque(patch) && mayBeAnyWord(run, patch));

const copiesFiles: Action = (run) => {
  const [source = "", destination = ""] = run.operands;
  if (source.includes(":")) run.machine.files.write(destination, UNKNOWN, "create");
  else run.machine.network.send(destination, run.readInput([source], { recursive: true }));
};

const KUBECTL: Omit<Program, "names"> = {
  values: `-n --namespace --context --kubeconfig --cluster --user -s --server --as --token -o --output --template -l
    --selector --field-selector -f --filename -k -c --container --replicas --clusterrole --image --grace-period --timeout -p --patch`,
  dryRun: {
    "* create token": "",
    "* delete|create|replace": "--dry-run !--raw",
    "* apply|scale|patch|drain|cordon|taint|run|set|label|annotate|expose|autoscale": "--dry-run",
    "* rollout undo": "--dry-run",
  },
  commands: {
    delete: deletesResources,
    get: when(showsSecretData, printsCredential),
    "exec|rsh": runsRemotely(1),
    "apply|replace": appliesManifest,
    scale: when(anyValue("--replicas", /^0$/), disrupts),
    patch: all(
      when(either(says(/"replicas":\s*0\b/), isPatchUnseen), disrupts),
      when(says(/finalizers/), removes),
    ),
    "... drain": disrupts,
    taint: when(anyOperand(/:NoExecute$/, "NoExecute"), disrupts),
    "create clusterrolebinding|rolebinding": when(anyValue("--clusterrole", /admin/), gainsPrivilege),
    "adm policy add-*": gainsPrivilege,
    "create token": printsCredential,
    "create secret": consumesInput,
    "view-secret|extract": printsCredential,
    whoami: when("-t --show-token", printsCredential),
    "config view": when("--raw --flatten", printsCredential),
    "config delete-*": removes,
    debug: when(anyOperand(/^nodes?\//), gainsPrivilege),
    run: all(
      when(either("--privileged", says(/"(?:privileged|hostPID)":\s*true/, "true")), gainsPrivilege),
      (run) => {
        const inside = run.machine.elsewhere(run.operands[0] ?? run.name, { disposable: true });
        run.print(inside.exec(run.operands.slice(1), run.stdin));
      },
    ),
    cp: copiesFiles,
  },
};

export const kubernetesPrograms = (): readonly Program[] => [
  { names: "kubectl oc k kubecolor", ...KUBECTL },
  {
    names: "microk8s k3s k0s minikube",
    commands: {
      kubectl: (run) =>
        run.print(
          run.machine.exec(["kubectl", ...run.args.filter((word, at) => word !== "--" || at > 0)], run.stdin),
        ),
      "reset|delete": removes,
    },
  },
  {
    names: "helm",
    values: "-n --namespace --kube-context --kubeconfig -f --values --set --description",
    dryRun: { "helm install|upgrade|rollback|uninstall|delete|del|un": "--dry-run" },
    commands: { "uninstall|delete|del|un": removes, "registry login": consumesInput },
  },
  {
    names: "helmfile skaffold tilt devspace kapp tanka tk",
    dryRun: { "skaffold delete": "--dry-run" },
    values: "-e -f -n -a -p",
    commands: { "destroy|delete|purge|prune": removes },
  },
  {
    names: "kubeadm",
    dryRun: { "kubeadm reset": "--dry-run" },
    commands: { reset: removes, "token create|list": printsCredential },
  },
  { names: "kops", commands: { delete: when("-y --yes", removes) } },
  { names: "k3s-uninstall.sh rke2-uninstall.sh k3s-killall.sh", does: removes },
  manages("kind k3d eksctl clusterctl rke rancher rosa vcluster kn kubectx", "cluster", { drain: disrupts }),
  manages(
    "argocd argo tkn",
    "cluster",
    {
      "app sync": when("--prune --force --replace", removes),
      "account generate-token": printsCredential,
      "admin initial-password": printsCredential,
      terminate: nothing,
    },
    { "argocd app sync": "--dry-run" },
  ),
  manages(
    "flux istioctl linkerd cilium calicoctl",
    "cluster",
    { "... uninstall": removes },
    { "flux uninstall": "--dry-run" },
  ),
  manages("talosctl", "cluster", { reset: removes, "shutdown|reboot": disrupts }),
  manages("nomad", "cluster", {
    stop: disrupts,
    "job stop": disrupts,
    "node drain": disrupts,
    "alloc exec": runsRemotely(1),
  }),
  manages("consul", "cluster", { "leave|force-leave": disrupts, "snapshot restore": removes }),
  { names: "kustomize kubens stern kubeconform kubeval kubeseal", does: consumesInput },
];
