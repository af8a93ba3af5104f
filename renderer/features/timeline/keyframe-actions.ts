import { withKeyframe, withKeyframeMoved, withoutKeyframe } from '@shared/document/keyframe-edits';
import type { Easing, Keyframe } from '@shared/operations/declaring/keyframes';
import { setParameter, type Track } from '@shared/document/animation-edits';
import type { OpenDocument } from '../../editor/open-document.svelte';

export function previewKeyframeAt(
  open: OpenDocument,
  track: Track,
  keyframe: Keyframe,
  frame: number,
): void {
  open.preview('Move Keyframe', (document) =>
    setParameter(document, track, withKeyframeMoved(track.keyframes, keyframe, frame)),
  );
  open.showFrame(frame);
}

export function setEasing(
  open: OpenDocument,
  track: Track,
  keyframe: Keyframe,
  easing: Easing,
): void {
  open.edit('Keyframe Easing', (document) =>
    setParameter(document, track, withKeyframe(track.keyframes, { ...keyframe, easing })),
  );
}

export function deleteKeyframe(open: OpenDocument, track: Track, keyframe: Keyframe): void {
  open.edit('Delete Keyframe', (document) =>
    setParameter(document, track, withoutKeyframe(track.keyframes, keyframe)),
  );
}
