import type { Component } from 'svelte';

export type Icon = Component;

export interface Option<Value extends string = string> {
  readonly value: Value;
  readonly label: string;
}

export interface MenuItem {
  readonly label: string;
  readonly icon?: Icon;
  /** A line of explanation below the label, and a few words at the end of the label's line. */
  readonly detail?: string;
  readonly aside?: string;
  readonly disabled?: boolean;
  run(): void;
}

/** How a control reports. A drag is any number of previews, then one change or one cancel. */
export interface Gesture<Value> {
  onchange(value: Value): void;
  onpreview?: ((value: Value) => void) | undefined;
  oncancel?: (() => void) | undefined;
}
