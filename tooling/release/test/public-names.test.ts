import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/bootstrap.mjs";
import { publishedPackages } from "../../scripts/workspace.mjs";

function namesIn(file) {
  const source = readFileSync(file, "utf8");
  const listed = [...source.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(
    ([, list]) => list.match(/\w+(?=\s*(,|$))/g) ?? [],
  );
  const declared = [
    ...source.matchAll(/^export (?:async )?(?:const|function|class|interface|type) (\w+)/gm),
  ].map(([, name]) => name);
  const passedOn = [...source.matchAll(/^export (?:type )?\* from "(\.[^"]+)\.js"/gm)].flatMap(([, path]) =>
    namesIn(join(dirname(file), `${path}.ts`)),
  );
  return [...listed, ...declared, ...passedOn];
}

test("the public names are those of the list, which `vitest -u` rewrites once a change is meant", async () => {
  const lines = publishedPackages().flatMap(({ folder, manifest }) =>
    Object.entries(manifest.exports ?? {})
      .filter(([, target]) => target.default && target["@clawsentry/source"])
      .flatMap(([entry, target]) =>
        namesIn(join(root, folder, target["@clawsentry/source"])).map(
          (name) => `${manifest.name}${entry.slice(1)} ${name}\n`,
        ),
      ),
  );
  await expect([...new Set(lines)].sort().join("")).toMatchFileSnapshot("../public-names.txt");
});
