/** Gives the very same buffer if the file holds no location, and undefined if that cannot be removed. */
export type FileCleaner = (file: Buffer) => Promise<Buffer | undefined>;

/** One format's way to do that. `inner` is for the files that are within this one. */
export type LocationRemover = (file: Buffer, inner: FileCleaner) => Promise<Buffer | undefined>;
