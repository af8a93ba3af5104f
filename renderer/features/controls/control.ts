import type { Moment } from '@shared/operations/declaring/keyframes';
import type { Engine } from '@shared/engine/engine';
import type { Point } from '@shared/base/geometry/rect';
import type { Edit, Operation } from '@shared/operations/declaring/operation';
import type { Parameter, Value, Values } from '@shared/operations/declaring/parameters';
import type { PlannedStep } from '@shared/planning/planner';
import type { Step } from '@shared/document/step';
import type { Gesture, MenuItem, Option } from '../../ui/types';

/** What a stack's owner offers to its controls. The editor knows more than the batch window does. */
export interface StackContext {
  /** Asks the user for a file for this parameter, and resolves with its reference. */
  chooseFile(parameter: Parameter): Promise<string | undefined>;
  nameOf(reference: string): string;
  /** The pictures that need no file dialog, such as other layers. */
  readonly images?: readonly Option[] | undefined;
  /** Present in a recipe, whose values may be fields. True if it has a spreadsheet. */
  readonly hasSheet?: boolean | undefined;
  /** With a moment, numbers can have keyframes. */
  readonly moment?: Moment | undefined;
  /** True during a drag or playback, when a control should leave the engine alone. */
  readonly moving?: boolean | undefined;
  readonly engine?: Engine | undefined;
  /** The step's operation with what its file declares, such as a kernel's own parameters. */
  operationOf?(edit: Edit): Operation;
  /** Opens the code of the selected kernel. */
  editCode?(): void;
  /** More entries for a step's menu. */
  actions?(step: Step): readonly MenuItem[];
  planned?(stepId: string): PlannedStep | undefined;
  /** Waits for a click on the picture, and gives its position in the selected step's result. */
  pickPosition?(signal: AbortSignal): Promise<Point | undefined>;
}

/** A control reports `undefined` to reset its parameter. What it reports is checked before it is used. */
export interface ControlProps<Declared extends Parameter = Parameter> extends Gesture<
  Value | undefined
> {
  parameter: Declared;
  /** With the default filled in. */
  value: Value | undefined;
  /** Those of the whole step, likewise. */
  values: Values;
  context: StackContext;
  /** The step as last planned, with its input picture. */
  planned: PlannedStep | undefined;
}
