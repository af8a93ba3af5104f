import { highlighterTool } from './annotate/highlighter-tool';
import { markerTool } from './annotate/marker-tool';
import { redactTool } from './annotate/redact-tool';
import { cropTool } from './crop/crop-tool';
import { handTool } from './hand-tool';
import { moveTool } from './move-tool';
import { brushTool, cloneTool, eraserTool, healTool } from './paint/brush-tools';
import { eyedropperTool } from './paint/eyedropper-tool';
import { bucketTool, gradientTool } from './paint/fill-tools';
import { editPointsTool } from './pen/edit-points-tool';
import { penTool } from './pen/pen-tool';
import { linearMaskTool, radialMaskTool } from './select/gradient-tools';
import { lassoTool } from './select/lasso-tool';
import { ellipseTool, rectangleTool } from './select/marquee-tools';
import { objectTool } from './select/object-tool';
import { wandTool } from './select/wand-tool';
import { shapeTool } from './shape/shape-tool';
import { textTool } from './text/text-tool';
import type { Tool } from './tool';
import { transformTool } from './transform/transform-tool';
import { zoomTool } from './zoom-tool';

/** In the order of the tool bar. */
// prettier-ignore
export const TOOLS: readonly Tool[] = [
  moveTool,
  transformTool,
  cropTool,
  rectangleTool,
  ellipseTool,
  lassoTool,
  wandTool,
  objectTool,
  linearMaskTool,
  radialMaskTool,
  brushTool,
  eraserTool,
  cloneTool,
  healTool,
  bucketTool,
  gradientTool,
  textTool,
  shapeTool,
  penTool,
  editPointsTool,
  markerTool,
  highlighterTool,
  redactTool,
  eyedropperTool,
  handTool,
  zoomTool,
];

class Toolbox {
  active = $state.raw<Tool>(moveTool);

  choose(tool: Tool): void {
    this.active = tool;
    tool.chosen?.();
  }
}

export const toolbox = new Toolbox();
