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

/** Globs for the folders that a call reaches without naming them: by a wildcard, or by acting on all of a parent. */
export function globsOf({ effects }: Analysis): string[] {
  const globs: string[] = [];
  for (const effect of effects) {
    if (effect.place !== undefined) continue;
    if (effect.kind === "discard")
      globs.push(...effect.paths.flatMap(({ path, pattern }) => (pattern ? path : [])));
    else if ("path" in effect && !("own" in effect && effect.own)) {
      const { path, pattern, role } = effect.path;
      // Build output is large, and is deleted all day.
      if ("recursive" in effect && effect.recursive)
        globs.push(`${path}/${role === "regenerable" ? "*" : "**"}`);
      else if (pattern) globs.push(path.slice(0, path.lastIndexOf("/")));
    }
  }
  return globs;
}
