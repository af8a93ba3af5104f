import { readFile } from 'node:fs/promises';
import { extname, isAbsolute, join, relative } from 'node:path';
import { protocol } from 'electron';
import { isPackaged, rendererFolder } from '../../system/runtime/locations';

const SCHEME = 'lozenge';
const HOST = 'app';

/** `npm run dev` serves the pages itself, to reload them as they change. */
const developmentAddress = isPackaged ? undefined : process.env.LOZENGE_DEV_URL;
const base = new URL(developmentAddress ?? `${SCHEME}://${HOST}/`);

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  // Positioned controls set style attributes, which can neither run nor load anything here.
  "style-src-attr 'unsafe-inline'",
  "img-src 'self' blob:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** `page` is relative to the renderer's folder, such as "index.html". */
export function pageAddress(page: string): string {
  return new URL(page, base).href;
}

export function isOwnAddress(address: string): boolean {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const schemes = [base.protocol, ...(developmentAddress ? ['ws:'] : [])];
  return url?.host === base.host && schemes.includes(url.protocol);
}

/** Call it before the app is ready. WebGPU needs a secure origin. */
export function declarePageProtocol(): void {
  const privileges = { standard: true, secure: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

async function respond(url: URL): Promise<Response> {
  const path = join(rendererFolder, decodeURIComponent(url.pathname));
  const inside = relative(rendererFolder, path);
  const type = CONTENT_TYPES[extname(path)];
  if (url.host !== HOST || inside.startsWith('..') || isAbsolute(inside) || !type) {
    throw new Error('This is not a file of the renderer.');
  }
  const headers = {
    'Content-Type': type,
    'Content-Security-Policy': CONTENT_SECURITY_POLICY,
    'X-Content-Type-Options': 'nosniff',
  };
  return new Response(await readFile(path), { headers });
}

export function servePages(): void {
  protocol.handle(SCHEME, ({ url }) =>
    respond(new URL(url)).catch(() => new Response(null, { status: 404 })),
  );
}
