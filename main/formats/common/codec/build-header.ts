import type { Notice } from '@shared/base/notices';
import type { Size } from '@shared/base/geometry/rect';
import { planColor, type DeclaredColor } from '../rasters/color-plan';
import type { Header, Timing } from './header';
import type { Metadata } from '../metadata/metadata';
import type { Raster } from '../rasters/raster';

/** What a format's reader found, for a file whose frames are all alike. The size is upright. */
interface Findings extends Size, Omit<DeclaredColor, 'icc'> {
  readonly hasAlpha: boolean;
  readonly timing?: Timing | undefined;
  /** Frames after the first that will not be read. */
  readonly unreadFrames?: number;
  /** With the profile as it is embedded. */
  readonly metadata?: Metadata;
  readonly notices?: readonly Notice[];
  /** Gives the values as stored. It may add notices of its own. */
  decode(signal: AbortSignal | undefined, notices: Notice[]): Promise<Raster>;
}

export function unreadFramesNotices(unread: number): Notice[] {
  return unread > 0
    ? [
        {
          code: 'frames-dropped',
          message: `Only the first of its ${unread + 1} frames was read; the rest are dropped.`,
        },
      ]
    : [];
}

export function buildHeader(findings: Findings): Header {
  const { width, height, colorModel, hasAlpha, timing, unreadFrames = 0, metadata = {} } = findings;
  const color = planColor({ ...findings, icc: metadata.icc });
  const notices = [
    ...(findings.notices ?? []),
    ...color.notices,
    ...unreadFramesNotices(unreadFrames),
  ];
  return {
    width,
    height,
    colorModel,
    hasAlpha,
    timing,
    unreadFrames,
    notices,
    frames: timing?.delays.length ?? 1,
    format: color.format,
    space: color.space,
    profileName: color.profileName,
    metadata: { ...metadata, icc: color.icc, convertedFrom: color.convertedFrom },
    decode: async (signal) => [await color.apply(await findings.decode(signal, notices), signal)],
  };
}
