import { readdir, readFile } from "node:fs/promises";
import { extname } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

interface Asset {
  type: string;
  plain: Uint8Array<ArrayBuffer>;
  gzipped: Uint8Array<ArrayBuffer>;
}

const BUILT = new URL("../dist/ui/", import.meta.url);

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

const SECURITY_HEADERS = {
  "content-security-policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' blob:",
    "media-src blob:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types entity",
  ].join("; "),
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

async function loadAssets(): Promise<Map<string, Asset>> {
  const assets = new Map<string, Asset>();
  for (const file of await readdir(BUILT, { recursive: true })) {
    const type = TYPES[extname(file)];
    if (!type) continue;
    const name = file.replaceAll("\\", "/");
    const plain = await readFile(new URL(name, BUILT));
    assets.set(name, { type, plain, gzipped: await promisify(gzip)(plain) });
  }
  return assets;
}

let loading: Promise<Map<string, Asset>> | undefined;

/** Answers a GET of `/ui` or anything below it. A request only ever picks among files already in memory. */
export async function serveDashboard(request: Request): Promise<Response> {
  loading ??= loadAssets().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  const assets = await loading;
  const name = new URL(request.url).pathname.replace(/^\/ui\/?/, "");
  const hashed = name.startsWith("assets/");
  // Any other path is a page, which the browser routes.
  const asset = assets.get(name) ?? (hashed ? undefined : assets.get("index.html"));
  if (!asset) return new Response("Not found", { status: 404, headers: SECURITY_HEADERS });

  const gzipped = /\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))/i.test(
    request.headers.get("accept-encoding") ?? "",
  );
  return new Response(gzipped ? asset.gzipped : asset.plain, {
    headers: {
      ...SECURITY_HEADERS,
      ...(gzipped && { "content-encoding": "gzip" }),
      "content-type": asset.type,
      "cache-control": hashed ? "public, max-age=31536000, immutable" : "no-store",
      vary: "accept-encoding",
    },
  });
}
