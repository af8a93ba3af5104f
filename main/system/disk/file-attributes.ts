import type { Stats } from 'node:fs';
import { chmod, chown } from 'node:fs/promises';

/** These vouch for the old bytes, or say how they were stored. */
const OF_THE_BYTES = /^(security\.(capability|ima|evm)|com\.apple\.decmpfs)$/;

/** Tags, ratings, comments and access lists. The package has no build for Windows. */
async function copyExtendedAttributes(from: string, to: string): Promise<void> {
  const { getAttribute, listAttributes, setAttribute } = await import('@napi-rs/xattr');
  const names = (await listAttributes(from)).filter((name) => !OF_THE_BYTES.test(name));
  await Promise.allSettled(
    names.map(async (name) => {
      const value = await getAttribute(from, name);
      if (value) await setAttribute(to, name, value);
    }),
  );
}

/** As far as the disk and the user's rights allow. Only root can give a file away. */
export async function copyAttributes(
  from: string,
  { uid, gid, mode }: Stats,
  to: string,
): Promise<void> {
  await copyExtendedAttributes(from, to).catch(() => undefined);
  await chown(to, uid, gid)
    .catch(() => chown(to, -1, gid))
    .catch(() => undefined);
  await chmod(to, mode).catch(() => undefined);
}
