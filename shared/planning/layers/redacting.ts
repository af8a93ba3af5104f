import { chain, IDENTITY } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { chainExactly } from '../../base/geometry/projecting';
import { sameData } from '../../base/same-data';
import type { Document } from '../../document/document';
import { coverOf, type RedactionLayer } from '../../document/kinds/redaction';
import { drawnAs, type Layer } from '../../document/layer';
import { intoStack, outOfStack } from '../../document/layer-geometry';
import { allLayers, childrenOf } from '../../document/layer-tree';
import { redactionsOver } from '../../document/redactions';
import { movesPoints } from '../../document/step-geometry';
import { concealed, movedCovers, type Cover } from '../../imaging/annotations/conceal';
import type { Plan } from '../../imaging/plans/plan';
import type { PlannedStep } from '../planner';
import { mappingThrough } from '../point-mapping';

type Tree = Pick<Document, 'layers'>;
type PlannedSteps = ReadonlyMap<string, PlannedStep>;

/** Where a layer's result is in the document: past every adjustment, and past only those that show in full. */
type Onward = readonly [Matrix3, Matrix3];

/** Where the redactions lie on one layer. */
interface Covered {
  /** On what its stack starts from. */
  readonly input: readonly Cover[];
  /** On its result. */
  readonly output: readonly Cover[];
}

function throughStack(layer: Layer, steps: PlannedSteps): Matrix3 {
  return chain(mappingThrough(layer.steps, steps) ?? IDENTITY, outOfStack(layer));
}

/** The geometry of groups and adjustments moves the layers that they work on. */
function findOnward(
  layers: readonly Layer[],
  outer: Onward,
  steps: PlannedSteps,
  found: Map<string, Onward>,
): Onward {
  let [always, ifFull] = outer;
  for (const layer of layers.toReversed()) {
    found.set(layer.id, [always, ifFull]);
    const own = throughStack(layer, steps);
    const inner = findOnward(
      childrenOf(layer),
      [chain(own, always), chain(own, ifFull)],
      steps,
      found,
    );
    if (!layer.visible) continue;
    const full = !layer.mask?.enabled && layer.opacity === 1 && layer.blend === 'normal';
    if (layer.kind === 'adjustment') {
      always = chain(own, always);
      if (full && !layer.clipped) ifFull = chain(own, ifFull);
    } else if (layer.kind === 'group' && layer.passThrough && !layer.steps.some(movesPoints)) {
      [always, ifFull] = [inner[0], full ? inner[1] : ifFull];
    }
  }
  return [always, ifFull];
}

function findCovered(
  document: Tree,
  over: ReadonlyMap<string, readonly RedactionLayer[]>,
  steps: PlannedSteps,
): Map<string, Covered> {
  const onward = new Map<string, Onward>();
  findOnward(document.layers, [IDENTITY, IDENTITY], steps, onward);
  const way = ({ id }: Layer, index: number): Matrix3 => onward.get(id)?.[index] ?? IDENTITY;
  const coveredOf = (layer: Layer): Covered => {
    const output = (over.get(layer.id) ?? []).flatMap((redaction) => {
      const placed = chain(intoStack(redaction), throughStack(redaction, steps));
      const [one = placed, other = one] = [0, 1].map((index) =>
        chainExactly(placed, way(redaction, index), invert(way(layer, index))),
      );
      // Drawings are cut away, or their effects would outline the box.
      const isCut = layer.kind === 'group' || drawnAs(layer) !== undefined;
      const cover: Cover = { ...coverOf(redaction), ...(isCut && { color: [0, 0, 0, 0] }) };
      const matrices = sameData(one, other) ? [one] : [one, other];
      return matrices.flatMap((matrix) => movedCovers([cover], matrix));
    });
    return { output, input: movedCovers(output, chainExactly(invert(throughStack(layer, steps)))) };
  };
  return new Map(allLayers(document.layers).map((layer) => [layer.id, coveredOf(layer)]));
}

/**
 * Takes what a redaction covers out of each layer, before the layer's first step. Nothing that
 * blurs, resamples, copies or measures a picture ever has those pixels, nor has a file of layers.
 */
export class Redactor {
  /** The ids of the layers that have lost something. */
  readonly touched = new Set<string>();
  readonly #over: ReadonlyMap<string, readonly RedactionLayer[]>;
  #covered: Promise<ReadonlyMap<string, Covered>> | undefined;

  /** `planSteps` plans the document with nothing taken out, to find where its geometry moves things. */
  constructor(
    private readonly document: Tree,
    private readonly planSteps: () => Promise<PlannedSteps>,
  ) {
    this.#over = redactionsOver(document);
  }

  async covers({ id }: Layer, where: keyof Covered): Promise<readonly Cover[]> {
    if (!this.#over.get(id)?.length) return [];
    return (await (this.#covered ??= this.#find())).get(id)?.[where] ?? [];
  }

  /** `mapping` leads from the input of the layer's stack to the plan. Without it, the plan is the layer's result. */
  async redact(layer: Layer, plan: Plan, mapping?: Matrix3): Promise<Plan> {
    // A plain fill shows nothing of its own, and can then stay a fill in a layered file.
    if (layer.kind === 'fill' && layer.steps.length === 0 && !layer.mask) return plan;
    const covers = await this.covers(layer, mapping ? 'input' : 'output');
    const result = concealed(plan, movedCovers(covers, mapping ?? IDENTITY));
    if (result !== plan) this.touched.add(layer.id);
    return result;
  }

  async #find(): Promise<ReadonlyMap<string, Covered>> {
    const { document } = this;
    const moves = allLayers(document.layers).some(({ steps }) => steps.some(movesPoints));
    return findCovered(document, this.#over, moves ? await this.planSteps() : new Map());
  }
}

export const NO_REDACTOR = new Redactor({ layers: [] }, () => Promise.resolve(new Map()));
