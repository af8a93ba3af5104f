import type { z } from 'zod';
import type { Encoding, Plan } from '../../imaging/plans/plan';
import type { Planner, PlanOptions } from '../../planning/planner';
import type { LayerBase } from '../layer';

export interface ContentContext {
  readonly planner: Planner;
  readonly options: PlanOptions;
  /** The document's. A plan in another space is converted to it. */
  readonly encoding: Encoding;
}

/** Everything about one kind of layer that has pixels of its own. */
export interface ContentKind<Content extends LayerBase> {
  /** A schema for each field that the kind adds, `kind` among them. */
  readonly fields: {
    readonly [Name in Exclude<keyof Content, keyof LayerBase>]: z.ZodType<Content[Name]>;
  };
  /** The references of the files that it needs. */
  assets(layer: Content): string[];
  /** Its pixels before its steps, in its own coordinates. */
  plan(layer: Content, context: ContentContext): Plan | Promise<Plan>;
}
