const ENTITY = /&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,31});/g;

interface Policies {
  createPolicy(
    name: string,
    rules: { createHTML(text: string): string },
  ): { createHTML(text: string): string };
}

/** The page's one way to the HTML parser. It passes a single entity, which can hold no markup. */
const onlyEntity = { createHTML: (text: string) => `<pre>.${text.match(ENTITY)?.[0] ?? ""}` };
const policy =
  (window as { trustedTypes?: Policies }).trustedTypes?.createPolicy("entity", onlyEntity) ?? onlyEntity;

const known = new Map<string, string>();

function decode(entity: string): string {
  const text = new DOMParser()
    .parseFromString(policy.createHTML(entity), "text/html")
    .body.textContent.slice(1);
  // HTML reads the start of an unknown name, such as `&notes;`, as an entity. Markdown does not.
  return text.length > 1 && text.endsWith(";") ? entity : text;
}

/** The browser knows all two thousand names, so the page need not carry them. */
export function withoutEntities(text: string): string {
  return text.replace(ENTITY, (entity) => {
    const character = known.get(entity) ?? decode(entity);
    known.set(entity, character);
    return character;
  });
}
