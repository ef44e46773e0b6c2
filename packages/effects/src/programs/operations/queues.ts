import { all, destroys, disrupts, gainsPrivilege, when } from "../actions.js";
import type { Program } from "../program.js";
import { unknownOperand } from "../unknown-values.js";
import { either, manages, says } from "./common.js";

const losesMessages = destroys("queue");
const scripts = (names: string): string => names.replace(/\S+/g, "$& $&.sh");

export const queuePrograms = (): readonly Program[] => [
  { names: scripts("kafka-topics"), does: when("--delete", losesMessages) },
  { names: scripts("kafka-delete-records"), does: losesMessages },
  {
    names: scripts("kafka-consumer-groups kafka-streams-application-reset"),
    // For a consumer group the flag belongs to resetting offsets, which does nothing without `--execute`.
    dryRun: { "kafka-streams-application-reset*": "--dry-run" },
    does: when("--delete --delete-offsets --execute --input-topics", losesMessages),
  },
  {
    names: scripts("kafka-configs"),
    does: when(says(/--add-config.*retention\.(?:ms|bytes)=\d{1,4}\b/), losesMessages),
  },
  { names: scripts("kafka-acls"), does: when("--remove", disrupts) },
  { names: scripts("kafka-storage"), commands: { format: losesMessages } },
  { names: scripts("kafka-server-stop zookeeper-server-stop"), does: disrupts },
  { names: scripts("zkcli zookeeper-shell"), commands: { "... delete|deleteall|rmr": losesMessages } },
  {
    names: "rabbitmqctl",
    values: "-n --node -p --vhost",
    dryRun: "--dry-run",
    commands: {
      "reset|force_reset|purge_queue|delete_*|forget_cluster_node": losesMessages,
      "stop|stop_app|shutdown|close_all_connections|clear_permissions": disrupts,
      set_user_tags: all(when(either(says(/administrator/), unknownOperand(1)), gainsPrivilege)),
    },
  },
  manages(
    "rabbitmqadmin nats rpk kafkactl kaf pulsar-admin pulsarctl activemq artemis temporal tctl",
    "queue",
    {
      "context|profile": () => {},
      "... trim-prefix|truncate|clear-backlog|rmm": losesMessages,
    },
  ),
  {
    names: "celery",
    values: "-A --app -b --broker -Q",
    commands: {
      purge: losesMessages,
      "amqp queue.purge|queue.delete": losesMessages,
      "control shutdown": disrupts,
    },
  },
  { names: "rq", commands: { empty: losesMessages } },
  { names: "postsuper", does: when("-d", losesMessages) },
  { names: "scancel", does: when("-u --user -p --partition -A", disrupts) },
];
