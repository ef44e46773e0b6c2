import { type Document, isScalar, isSeq, type Scalar, visit, YAMLSeq } from "yaml";

const CHOICES = /^(?:preset|verdict|risk|does|effects|targets?|\w+_action)$/;
const FLAGS = /^(?:shadow|\w+_enabled)$/;
const NUMBERS = /^(?:version|threshold_|weight_|d[46]_|external_|post_action_(?:m|e)|trajectory_max)/;
const LISTS =
  /^(?:effects|programs|(?:unless_)?args|\w*paths|hosts|targets|production|local|other|\w*options|dry_run|match|pass|\w+_whitelist)$/;

function tidyValue(key: string, scalar: Scalar): void {
  // YAML reads `~` as null and `-9` as a number, where a path and an argument were meant.
  const typed = (typeof scalar.value === "string" ? scalar.value : (scalar.source ?? "")).trim();
  if (FLAGS.test(key)) {
    if (/^(?:true|yes|on|false|no|off)$/i.test(typed)) scalar.value = /^(?:true|yes|on)$/i.test(typed);
  } else if (!NUMBERS.test(key)) scalar.value = CHOICES.test(key) ? typed.toLowerCase() : typed;
  else if (/^\d+(?:\.\d+)?$/.test(typed)) scalar.value = Number(typed);
}

/** Brings what people type to the schema's one spelling, in place, so that each node keeps its line. */
export function tidy(document: Document): void {
  visit(document, {
    Pair(_, pair) {
      if (!isScalar(pair.key)) return undefined;
      const key = String(pair.key.value)
        .trim()
        .replace(/([a-z\d])([A-Z])/g, "$1_$2")
        .replace(/[- ]/g, "_")
        .toLowerCase();
      pair.key.value = key;
      // An example's input belongs to its tool.
      if (key === "input") return visit.SKIP;
      const { value } = pair;
      if (value === null || (isScalar(value) && value.value === null && !value.source)) return visit.REMOVE;
      for (const item of isSeq(value) ? value.items : [value]) if (isScalar(item)) tidyValue(key, item);
      if (isScalar(value) && LISTS.test(key)) {
        pair.value = Object.assign(new YAMLSeq(), { items: [value], range: value.range });
      }
      return undefined;
    },
  });
}
