/** A packed manifest keeps only what works without the checkout. */
function beforePacking({ scripts, devDependencies, ...manifest }) {
  const isOfSource = (key) => key === "@clawsentry/source" || key === "./src/*";
  return JSON.parse(JSON.stringify(manifest, (key, value) => (isOfSource(key) ? undefined : value)));
}

/** `pnpm deploy` would put valibot's optional peer, TypeScript, in the images and the git install. */
function readPackage(manifest) {
  if (manifest.name !== "valibot") return manifest;
  return { ...manifest, peerDependencies: {}, peerDependenciesMeta: {} };
}

module.exports = { hooks: { beforePacking, readPackage } };
