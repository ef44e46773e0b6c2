import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The names that a module exports, read from its source or from what was built of it. */
export function namesIn(file) {
  const source = readFileSync(file, "utf8");
  const listed = [...source.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(
    ([, list]) => list.match(/\w+(?=\s*(,|$))/g) ?? [],
  );
  const declared = [
    ...source.matchAll(/^export (?:\w+ )*?(?:const|let|function\*?|class|interface|type|enum) (\w+)/gm),
  ].map(([, name]) => name);
  const passedOn = [...source.matchAll(/^export (?:type )?\* from "(\.[^"]+)\.js"/gm)].flatMap(([, path]) =>
    namesIn(join(dirname(file), `${path}.ts`)),
  );
  return [...new Set([...listed, ...declared, ...passedOn])].sort();
}

const namesOf = (entry, list) =>
  [...list.matchAll(/(?:^|,)\s*(type )?(\w+)/g)].map(([, type, name]) => ({ entry, name, isType: !!type }));

/** What this text's `import` statements take from our packages. One that takes a whole module takes `*`. */
export const importsIn = (text) =>
  [...text.matchAll(/^import (type )?(?:\{([^}]*)\}|\* as \w+) from "(@clawsentry\/[^"]+)"/gm)].flatMap(
    ([, type, list, entry]) =>
      (list ? namesOf(entry, list) : [{ entry, name: "*" }]).map((one) =>
        type ? { ...one, isType: true } : one,
      ),
  );

/** Spells `[{ a }, { b }] = await Promise.all([x, y])` as one `await` for each. */
const oneByOne = (text) =>
  text.replace(/\[((?:\{[^{}]*\},?\s*)+)\] = await Promise\.all\(\[([^\]]*)\]\)/g, (_, patterns, values) =>
    patterns
      .match(/\{[^}]*\}/g)
      .map((pattern, index) => `${pattern} = await ${values.split(",")[index].trim()}`)
      .join(";"),
  );

const LATE_IMPORT = /(?:\{([^{}]*)\} = await )?import\("(@clawsentry\/[^"]+)"\)(?:\)\.(\w+))?/g;

/** The same for its `import()` calls. */
export const lateImportsIn = (text) =>
  [...oneByOne(text).matchAll(LATE_IMPORT)].flatMap(([, list, entry, member]) =>
    list ? namesOf(entry, list) : [{ entry, name: member ?? "*" }],
  );
