import { withoutAnimation } from '@shared/document/animation-edits';
import { DEFAULT_ANIMATION, withAnimation } from '@shared/document/create';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { operationOf } from '../../editor/operation-of.svelte';
import type { DocumentHandlers } from '../../editor/for-document';

const isAnimation = ({ document }: OpenDocument): boolean => document.animation !== undefined;

export const ANIMATION_COMMANDS: DocumentHandlers = {
  'animation.toggle': {
    run(open) {
      open.playback.pause();
      if (isAnimation(open))
        open.edit('Remove Animation', (document) =>
          withoutAnimation(document, open.moment, operationOf),
        );
      else open.edit('Add Animation', (document) => withAnimation(document, DEFAULT_ANIMATION));
    },
    checked: isAnimation,
  },
  'animation.play': {
    run: ({ playback }) => (playback.playing ? playback.pause() : playback.play()),
    enabled: isAnimation,
    label: ({ playback }) => (playback.playing ? 'Pause' : 'Play'),
  },
  'animation.previousFrame': {
    run: ({ playback, moment }) => playback.goTo(moment.frame - 1),
    enabled: isAnimation,
  },
  'animation.nextFrame': {
    run: ({ playback, moment }) => playback.goTo(moment.frame + 1),
    enabled: isAnimation,
  },
};
