/** One installed face, before its file is read. */
export interface FaceEntry {
  readonly path: string;
  /** Its place in a collection. As in FreeType, the upper 16 bits count a variable font's instances from 1. */
  readonly index: number;
  /** Every name that it goes by. */
  readonly families: readonly string[];
  /** Those of them that lists show, the widest first. */
  readonly listed: readonly string[];
  readonly postscript: string;
  /** From 1 to 1000, as in CSS. */
  readonly weight: number;
  /** A percentage of the normal width. */
  readonly width: number;
  readonly italic: boolean;
}

export interface FaceRequest {
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
  /** Of the letters that it is wanted for, such as `ar`. */
  readonly language?: string | undefined;
}

/** Stands for whichever font the system has for emoji in colour. */
export const EMOJI = 'emoji';
