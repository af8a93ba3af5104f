import type { Parameter } from '@shared/operations/declaring/parameters';
import type { Component } from 'svelte';
import BooleanControl from './BooleanControl.svelte';
import ChoiceControl from './ChoiceControl.svelte';
import ColorControl from './ColorControl.svelte';
import type { ControlProps } from './control';
import CurveControl from './CurveControl.svelte';
import FileControl from './FileControl.svelte';
import GradientControl from './GradientControl.svelte';
import ImageControl from './ImageControl.svelte';
import NumberControl from './NumberControl.svelte';
import TextControl from './TextControl.svelte';

interface Control<Declared extends Parameter = Parameter> {
  readonly component: Component<ControlProps<Declared>>;
  /** Puts it below its label, across the panel. */
  readonly wide?: true;
}

/** One line for each type of parameter. */
const CONTROLS: { readonly [Declared in Parameter as Declared['type']]: Control<Declared> } = {
  number: { component: NumberControl },
  length: { component: NumberControl },
  choice: { component: ChoiceControl },
  boolean: { component: BooleanControl },
  color: { component: ColorControl },
  image: { component: ImageControl },
  file: { component: FileControl },
  text: { component: TextControl },
  curve: { component: CurveControl, wide: true },
  gradient: { component: GradientControl, wide: true },
};

export function controlFor(parameter: Parameter): Control {
  return CONTROLS[parameter.type] as Control;
}
