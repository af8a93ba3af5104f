import { UserError } from '../base/errors';
import { defineOperation } from './declaring/operation';

/** Names the steps that hold a layer's paint. It is in no menu: the painting tools add it. */
export const paintOperation = defineOperation({
  name: 'paint',
  title: 'Paint',
  group: 'Compose',
  summary: 'What has been painted and erased on the layer.',
  parameters: {},
  passes() {
    throw new UserError('Paint belongs to one picture, and cannot be part of a recipe.');
  },
});
