/** What the build keeps of Lensfun's data. Its distances are 1 at the corners of the lens's `crop`. */
export interface LensDatabase {
  readonly cameras: readonly KnownCamera[];
  readonly lenses: readonly KnownLens[];
  /** By mount: the others whose lenses fit it. */
  readonly fits: Readonly<Record<string, readonly string[]>>;
}

export interface KnownCamera {
  readonly maker: string;
  readonly names: readonly string[];
  readonly mount: string;
  /** The diagonal of 35 mm film over that of its sensor. */
  readonly crop: number;
}

/** The terms of polynomials, as measured at one setting. */
export interface Measurement {
  readonly focal: number;
  readonly aperture?: number;
  readonly terms: readonly number[];
}

export interface KnownLens {
  readonly maker: string;
  readonly names: readonly string[];
  readonly mounts: readonly string[];
  /** That of the camera that it was measured on. */
  readonly crop: number;
  readonly distortion: readonly Measurement[];
  readonly red: readonly Measurement[];
  readonly blue: readonly Measurement[];
  readonly falloff: readonly Measurement[];
}
