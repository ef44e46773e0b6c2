import type { Analysis } from "@clawsentry/effects";

/** Each folder that a call works in, and each path that it names, which may be a project's own folder. */
export function placesOf({ folders, effects }: Analysis): string[] {
  const places = new Set(folders);
  for (const effect of effects) {
    if (effect.place !== undefined) continue;
    if (effect.kind === "discard") for (const { path } of effect.paths) places.add(path);
    else if ("path" in effect) {
      const { path } = effect.path;
      places.add("recursive" in effect && effect.recursive ? path : path.slice(0, path.lastIndexOf("/")));
    }
  }
  return [...places];
}
