import { EFFECT_NAMES, effectKind } from '../document/effects';
import { OPERATION_GROUPS } from '../operations/declaring/operation';
import { OPERATIONS } from '../operations/registry';
import { section, type Command } from './command';

type OperationCommandId = `operation.${string}`;

export function operationCommandId(name: string): OperationCommandId {
  return `operation.${name}`;
}

const operationCommands = OPERATION_GROUPS.flatMap((group) =>
  section(
    // The Image menu turns and sizes the whole document too.
    {
      menu: 'Image',
      submenu: group === 'Geometry' ? 'Layer Geometry' : group,
      section: 'operations',
    },
    OPERATIONS.filter((operation) => operation.group === group).map(
      ({ name, title, keywords }) => ({
        id: operationCommandId(name),
        label: title,
        keywords,
      }),
    ),
  ),
);

export function adjustmentCommandId(name: string): `adjustment.${string}` {
  return `adjustment.${name}`;
}

export function effectCommandId(name: string): `effect.${string}` {
  return `effect.${name}`;
}

/** The operations that an adjustment layer can begin with. Any other can be added to it. */
export const ADJUSTMENTS = OPERATIONS.filter(({ group }) => group === 'Colour');

/** Every command, in the order of the menus. */
// prettier-ignore
const TABLE = [
  ...section({ menu: 'File', section: 'open' }, [
    { id: 'file.new', label: 'New…', shortcuts: ['CmdOrCtrl+N'] },
    { id: 'file.open', label: 'Open…', shortcuts: ['CmdOrCtrl+O'] },
    { id: 'file.openFolder', label: 'Open Folder…', shortcuts: ['CmdOrCtrl+Alt+O'], keywords: 'library browse shoot card import cull' },
    { id: 'file.openRecent', label: 'Open Recent', list: true },
    { id: 'file.recover', label: 'Recover Documents…' },
    { id: 'file.openSample', label: 'Open Sample Picture' },
  ]),
  ...section({ menu: 'File', submenu: 'Open Stack', section: 'open' }, [
    { id: 'file.openSliceFolder', label: 'Folder of Slices…' },
    { id: 'file.openRawVolume', label: 'Raw Volume…' },
  ]),
  ...section({ menu: 'File', section: 'save' }, [
    { id: 'file.save', label: 'Save', shortcuts: ['CmdOrCtrl+S'] },
    { id: 'file.saveAs', label: 'Save As…', shortcuts: ['CmdOrCtrl+Shift+S'] },
    { id: 'file.saveFlattened', label: 'Save Flattened Copy…' },
    { id: 'file.export', label: 'Export…', shortcuts: ['CmdOrCtrl+Shift+E'] },
  ]),
  ...section({ menu: 'File', section: 'close' }, [
    { id: 'file.close', label: 'Close', shortcuts: ['CmdOrCtrl+W'] },
  ]),

  ...section({ menu: 'Edit', section: 'history' }, [
    { id: 'edit.undo', label: 'Undo', shortcuts: ['CmdOrCtrl+Z'], inText: 'undo' },
    { id: 'edit.redo', label: 'Redo', shortcuts: ['Ctrl+Shift+Z', 'Ctrl+Y'], macShortcuts: ['Cmd+Shift+Z'], inText: 'redo' },
  ]),
  ...section({ menu: 'Edit', section: 'clipboard' }, [
    { id: 'edit.cut', label: 'Cut', shortcuts: ['CmdOrCtrl+X'], inText: 'cut' },
    { id: 'edit.copy', label: 'Copy', shortcuts: ['CmdOrCtrl+C'], inText: 'copy' },
    { id: 'edit.copyMerged', label: 'Copy Merged', shortcuts: ['CmdOrCtrl+Shift+C'] },
    { id: 'edit.paste', label: 'Paste', shortcuts: ['CmdOrCtrl+V'], inText: 'paste' },
    { id: 'edit.pasteAsNew', label: 'Paste as New Document', shortcuts: ['CmdOrCtrl+Shift+V'] },
  ]),
  ...section({ menu: 'Edit', section: 'looks' }, [
    { id: 'looks.copy', label: 'Copy Operations…', shortcuts: ['CmdOrCtrl+Alt+Shift+C'], keywords: 'settings look edits sync' },
    { id: 'looks.paste', label: 'Paste Operations', shortcuts: ['CmdOrCtrl+Alt+Shift+V'], keywords: 'settings look edits sync' },
    { id: 'looks.presets', label: 'Presets', keywords: 'looks styles' },
    { id: 'looks.savePreset', label: 'Save as Preset…', keywords: 'look style' },
  ]),
  ...section({ menu: 'Edit', section: 'pixels' }, [
    { id: 'edit.clear', label: 'Delete Selected Pixels', shortcuts: ['Delete', 'Backspace'] },
    { id: 'edit.remove', label: 'Remove Selected Object', shortcuts: ['Shift+Delete', 'Shift+Backspace'], keywords: 'content-aware fill erase inpaint' },
    { id: 'edit.fillForeground', label: 'Fill with Foreground Colour', shortcuts: ['Alt+Backspace', 'Alt+Delete'], macShortcuts: ['Alt+Backspace'] },
  ]),
  ...section({ menu: 'Edit', section: 'preferences' }, [
    { id: 'edit.preferences', label: 'Preferences…', keywords: 'settings options gpu memory scratch defaults', shortcuts: ['CmdOrCtrl+,'], inMain: true, macAppMenu: 'Settings…' },
  ]),

  ...section({ menu: 'Select', section: 'whole' }, [
    { id: 'edit.selectAll', label: 'Select All', shortcuts: ['CmdOrCtrl+A'], inText: 'selectAll' },
    { id: 'select.none', label: 'Select None', shortcuts: ['CmdOrCtrl+D', 'CmdOrCtrl+Shift+A'] },
  ]),
  ...section({ menu: 'Select', section: 'ranges' }, [
    { id: 'select.luminance', label: 'Luminance Range…', keywords: 'select mask brightness highlights shadows sky' },
    { id: 'select.color', label: 'Colour Range…', keywords: 'select mask color similar sky' },
  ]),
  ...section({ menu: 'Select', section: 'change' }, [
    { id: 'select.invert', label: 'Invert Selection', shortcuts: ['CmdOrCtrl+Shift+I'] },
    { id: 'select.feather', label: 'Feather Selection…', shortcuts: ['Shift+F6'] },
    { id: 'select.grow', label: 'Grow Selection…', keywords: 'expand dilate' },
    { id: 'select.shrink', label: 'Shrink Selection…', keywords: 'contract erode' },
    { id: 'select.refine', label: 'Refine Edge…', shortcuts: ['CmdOrCtrl+Alt+R'], keywords: 'hair fur matte selection' },
  ]),

  ...section({ menu: 'Image', section: 'turn' }, [
    { id: 'image.rotateRight', label: 'Rotate Image 90° Right', keywords: 'turn clockwise whole document canvas' },
    { id: 'image.rotateLeft', label: 'Rotate Image 90° Left', keywords: 'turn anticlockwise counterclockwise whole document canvas' },
    { id: 'image.rotateHalf', label: 'Rotate Image 180°', keywords: 'turn upside down whole document canvas' },
    { id: 'image.flipHorizontal', label: 'Flip Image Horizontally', keywords: 'mirror whole document canvas' },
    { id: 'image.flipVertical', label: 'Flip Image Vertically', keywords: 'mirror whole document canvas' },
  ]),
  ...section({ menu: 'Image', section: 'size' }, [
    { id: 'image.imageSize', label: 'Image Size…', shortcuts: ['CmdOrCtrl+Alt+I'] },
    { id: 'image.canvasSize', label: 'Canvas Size…', shortcuts: ['CmdOrCtrl+Alt+C'] },
  ]),
  ...section({ menu: 'Image', section: 'operations' }, [
    { id: 'image.addOperation', label: 'Add Operation to Layer…', shortcuts: ['/'] },
  ]),
  ...operationCommands,
  ...section({ menu: 'Image', section: 'kernels' }, [
    { id: 'kernels.list', label: 'Kernels', list: true },
    { id: 'kernels.new', label: 'New Kernel' },
    { id: 'kernels.edit', label: 'Edit Kernel Code' },
    { id: 'kernels.showFolder', label: 'Show Kernel Folder', inMain: true },
  ]),
  ...section({ menu: 'Image', submenu: 'Animation', section: 'animation' }, [
    { id: 'animation.toggle', label: 'Animated', checkable: true },
    { id: 'animation.play', label: 'Play', shortcuts: ['Shift+Space'] },
    { id: 'animation.previousFrame', label: 'Previous Frame', shortcuts: [','] },
    { id: 'animation.nextFrame', label: 'Next Frame', shortcuts: ['.'] },
  ]),

  ...section({ group: 'Tools' }, [
    { id: 'tool.move', label: 'Move', shortcuts: ['V'] },
    { id: 'tool.transform', label: 'Transform', shortcuts: ['CmdOrCtrl+T', 'Shift+T'] },
    { id: 'tool.crop', label: 'Crop', shortcuts: ['C', 'Shift+C'] },
    { id: 'tool.selectRectangle', label: 'Rectangle Select', shortcuts: ['M', 'R'] },
    { id: 'tool.selectEllipse', label: 'Ellipse Select', shortcuts: ['Shift+M'] },
    { id: 'tool.lasso', label: 'Lasso', shortcuts: ['L', 'F'] },
    { id: 'tool.wand', label: 'Magic Wand', shortcuts: ['W'] },
    { id: 'tool.selectObject', label: 'Object Select', shortcuts: ['Shift+W'], keywords: 'subject quick selection cut out grabcut' },
    { id: 'tool.linearMask', label: 'Linear Gradient Mask', shortcuts: ['K'], keywords: 'graduated filter sky local adjustment' },
    { id: 'tool.radialMask', label: 'Radial Gradient Mask', shortcuts: ['Shift+K'], keywords: 'filter dodge burn local adjustment' },
    { id: 'tool.brush', label: 'Brush', shortcuts: ['B'] },
    { id: 'tool.eraser', label: 'Eraser', shortcuts: ['E', 'Shift+E'] },
    { id: 'tool.clone', label: 'Clone Stamp', shortcuts: ['S'] },
    { id: 'tool.heal', label: 'Spot Healing', shortcuts: ['J'] },
    { id: 'tool.bucket', label: 'Bucket', shortcuts: ['Shift+G', 'Shift+B'] },
    { id: 'tool.gradient', label: 'Gradient', shortcuts: ['G'] },
    { id: 'tool.text', label: 'Text', shortcuts: ['T'] },
    { id: 'tool.shape', label: 'Shape', shortcuts: ['U'] },
    { id: 'shape.next', label: 'Next Shape', shortcuts: ['Shift+U'] },
    { id: 'tool.pen', label: 'Pen', shortcuts: ['P'], keywords: 'path bezier curve vector draw' },
    { id: 'tool.editPoints', label: 'Edit Points', shortcuts: ['A'], keywords: 'path direct selection anchor node convert' },
    { id: 'tool.marker', label: 'Numbered Marker', shortcuts: ['N'], keywords: 'step counter badge callout annotate screenshot' },
    { id: 'tool.highlighter', label: 'Highlighter', shortcuts: ['Shift+H'], keywords: 'marker pen yellow annotate screenshot' },
    { id: 'tool.redact', label: 'Redact', shortcuts: ['Shift+R'], keywords: 'black out censor hide secret private screenshot' },
    { id: 'tool.eyedropper', label: 'Eyedropper', shortcuts: ['I', 'O'] },
    { id: 'tool.hand', label: 'Hand', shortcuts: ['H'] },
    { id: 'tool.zoom', label: 'Zoom', shortcuts: ['Z'] },
  ]),

  ...section({ group: 'Painting' }, [
    { id: 'brush.smaller', label: 'Smaller Brush', shortcuts: ['['] },
    { id: 'brush.larger', label: 'Larger Brush', shortcuts: [']'] },
    { id: 'brush.softer', label: 'Softer Brush', shortcuts: ['{'] },
    { id: 'brush.harder', label: 'Harder Brush', shortcuts: ['}'] },
    { id: 'colors.swap', label: 'Swap Colours', shortcuts: ['X'] },
    { id: 'colors.reset', label: 'Black and White', shortcuts: ['D'] },
  ]),

  ...section({ menu: 'Layer', section: 'add' }, [
    { id: 'layer.new', label: 'New Layer', shortcuts: ['CmdOrCtrl+Shift+N'] },
    { id: 'layer.addFromFile', label: 'Add Layer from File…', shortcuts: ['CmdOrCtrl+Shift+O'] },
    { id: 'layer.duplicate', label: 'Duplicate Layer', shortcuts: ['CmdOrCtrl+J'] },
    { id: 'layer.delete', label: 'Delete Layer' },
  ]),
  ...section({ menu: 'Layer', submenu: 'New Adjustment Layer', section: 'kinds' },
    ADJUSTMENTS.map(({ name, title }) => ({ id: adjustmentCommandId(name), label: title })),
  ),
  ...section({ menu: 'Layer', submenu: 'New Fill Layer', section: 'kinds' }, [
    { id: 'layer.newColorFill', label: 'Solid Colour' },
    { id: 'layer.newGradientFill', label: 'Gradient Fill' },
  ]),
  ...section({ menu: 'Layer', submenu: 'Layer Style', section: 'kinds' }, [
    ...EFFECT_NAMES.toReversed().map((name) => ({ id: effectCommandId(name), label: effectKind(name).title })),
    { id: 'effects.copy', label: 'Copy Layer Style' },
    { id: 'effects.paste', label: 'Paste Layer Style' },
    { id: 'effects.clear', label: 'Clear Layer Style' },
  ]),
  ...section({ menu: 'Layer', submenu: 'Mask', section: 'kinds' }, [
    { id: 'mask.add', label: 'Add Mask' },
    { id: 'mask.edit', label: 'Paint on Mask', checkable: true },
    { id: 'mask.toggle', label: 'Use Mask', checkable: true },
    { id: 'mask.invert', label: 'Invert Mask' },
    { id: 'mask.select', label: 'Selection from Mask' },
    { id: 'mask.delete', label: 'Delete Mask' },
  ]),
  ...section({ menu: 'Layer', submenu: 'Path', section: 'kinds' }, [
    { id: 'path.select', label: 'Selection from Path', shortcuts: ['CmdOrCtrl+Enter'], keywords: 'pen shape' },
    { id: 'path.mask', label: 'Mask Layer Below with Path', keywords: 'pen shape vector clipping cut out' },
  ]),
  ...section({ menu: 'Layer', section: 'groups' }, [
    { id: 'layer.group', label: 'Group Layer', shortcuts: ['CmdOrCtrl+G'] },
    { id: 'layer.ungroup', label: 'Ungroup', shortcuts: ['CmdOrCtrl+Shift+G'] },
  ]),
  ...section({ menu: 'Layer', section: 'properties' }, [
    { id: 'layer.rename', label: 'Rename Layer', shortcuts: ['F2'] },
    { id: 'layer.toggleVisible', label: 'Visible', checkable: true },
    { id: 'layer.toggleLocked', label: 'Locked', shortcuts: ['CmdOrCtrl+/'], checkable: true },
    { id: 'layer.togglePhoto', label: 'Stands for the Photo', keywords: 'template placeholder batch mark smart object', checkable: true },
    { id: 'layer.toggleClipped', label: 'Clip to Layer Below', shortcuts: ['CmdOrCtrl+Alt+G'], checkable: true },
  ]),
  ...section({ menu: 'Layer', section: 'order' }, [
    { id: 'layer.raise', label: 'Raise Layer', shortcuts: ['CmdOrCtrl+]'] },
    { id: 'layer.lower', label: 'Lower Layer', shortcuts: ['CmdOrCtrl+['] },
  ]),
  ...section({ menu: 'Layer', submenu: 'Align and Distribute', section: 'order' }, [
    { id: 'layer.alignLeft', label: 'Align Left Edges' },
    { id: 'layer.alignCentre', label: 'Align Horizontal Centres', keywords: 'center middle' },
    { id: 'layer.alignRight', label: 'Align Right Edges' },
    { id: 'layer.alignTop', label: 'Align Top Edges' },
    { id: 'layer.alignMiddle', label: 'Align Vertical Centres', keywords: 'center middle' },
    { id: 'layer.alignBottom', label: 'Align Bottom Edges' },
    { id: 'layer.distributeAcross', label: 'Distribute Horizontally', keywords: 'space evenly equal gaps' },
    { id: 'layer.distributeDown', label: 'Distribute Vertically', keywords: 'space evenly equal gaps' },
  ]),
  ...section({ menu: 'Layer', section: 'merge' }, [
    { id: 'layer.mergeDown', label: 'Merge Down', shortcuts: ['CmdOrCtrl+E'] },
    { id: 'layer.rasterise', label: 'Rasterise Layer' },
    { id: 'layer.flatten', label: 'Flatten Image' },
  ]),

  ...section({ menu: 'View', section: 'zoom' }, [
    { id: 'view.zoomIn', label: 'Zoom In', shortcuts: ['CmdOrCtrl+=', 'CmdOrCtrl+Plus'] },
    { id: 'view.zoomOut', label: 'Zoom Out', shortcuts: ['CmdOrCtrl+-'] },
    { id: 'view.fit', label: 'Fit in Window', shortcuts: ['CmdOrCtrl+0'] },
    { id: 'view.actualSize', label: 'Actual Size', shortcuts: ['CmdOrCtrl+1'] },
  ]),
  ...section({ menu: 'View', section: 'aids' }, [
    { id: 'view.split', label: 'Before and After', shortcuts: ['Y'], checkable: true },
    { id: 'view.mask', label: 'Show Mask in Red', shortcuts: ['Q'], checkable: true, keywords: 'overlay tint quick selection' },
    { id: 'view.clipping', label: 'Show Clipping', shortcuts: ['Shift+J'], checkable: true, keywords: 'warning highlights shadows blown overexposed blinkies' },
    { id: 'view.histogram', label: 'Histogram', checkable: true },
    { id: 'view.rulers', label: 'Rulers', shortcuts: ['CmdOrCtrl+R'], checkable: true },
    { id: 'view.guides', label: 'Guides', shortcuts: ['CmdOrCtrl+;'], checkable: true },
    { id: 'view.clearGuides', label: 'Clear Guides' },
    { id: 'view.snap', label: 'Snap to Edges and Middles', checkable: true },
  ]),
  ...section({ menu: 'View', section: 'tabs' }, [
    { id: 'view.nextDocument', label: 'Next Document', shortcuts: ['Ctrl+Tab', 'Ctrl+PageDown'] },
    { id: 'view.previousDocument', label: 'Previous Document', shortcuts: ['Ctrl+Shift+Tab', 'Ctrl+PageUp'] },
  ]),
  ...section({ menu: 'View', submenu: 'Theme', section: 'window' }, [
    { id: 'view.theme.system', label: 'Follow the System', checkable: true, inMain: true },
    { id: 'view.theme.light', label: 'Light', checkable: true, inMain: true },
    { id: 'view.theme.dark', label: 'Dark', checkable: true, inMain: true },
  ]),

  ...section({ menu: 'Folder', section: 'looking' }, [
    { id: 'folder.grid', label: 'Grid', shortcuts: ['CmdOrCtrl+L'], checkable: true, keywords: 'library all pictures thumbnails' },
    { id: 'folder.filmstrip', label: 'Filmstrip', checkable: true },
    { id: 'folder.next', label: 'Next Picture', shortcuts: ['PageDown'] },
    { id: 'folder.previous', label: 'Previous Picture', shortcuts: ['PageUp'] },
  ]),
  ...section({ menu: 'Folder', section: 'rating' }, [
    { id: 'folder.stars0', label: 'No Stars', shortcuts: ['0'], checkable: true, keywords: 'rate rating' },
    { id: 'folder.stars1', label: '1 Star', shortcuts: ['1'], checkable: true, keywords: 'rate rating' },
    { id: 'folder.stars2', label: '2 Stars', shortcuts: ['2'], checkable: true, keywords: 'rate rating' },
    { id: 'folder.stars3', label: '3 Stars', shortcuts: ['3'], checkable: true, keywords: 'rate rating' },
    { id: 'folder.stars4', label: '4 Stars', shortcuts: ['4'], checkable: true, keywords: 'rate rating' },
    { id: 'folder.stars5', label: '5 Stars', shortcuts: ['5'], checkable: true, keywords: 'rate rating' },
    { id: 'folder.reject', label: 'Reject', shortcuts: ['Shift+X'], checkable: true },
  ]),
  ...section({ menu: 'Folder', section: 'chosen' }, [
    { id: 'folder.reset', label: 'Reset Edits', keywords: 'revert original' },
    { id: 'folder.export', label: 'Export Pictures…' },
  ]),

  ...section({ menu: 'Batch', section: 'run' }, [
    { id: 'batch.processFolder', label: 'Process Folder…', shortcuts: ['CmdOrCtrl+Shift+B'] },
    { id: 'batch.recipes', label: 'Recipes', list: true },
  ]),

  ...section({ menu: 'Help', section: 'finding' }, [
    { id: 'help.commands', label: 'Find a Command…', shortcuts: ['CmdOrCtrl+Shift+P', 'CmdOrCtrl+F'] },
    { id: 'help.shortcuts', label: 'Keyboard Shortcuts', shortcuts: ['F1', '?'] },
  ]),
  ...section({ menu: 'Help', section: 'about' }, [
    { id: 'help.diagnostics', label: 'Diagnostics…' },
    { id: 'help.showLog', label: 'Show Log File', inMain: true },
  ]),
];

export type CommandId = (typeof TABLE)[number]['id'];

export const COMMANDS: readonly Command<CommandId>[] = TABLE;

export function findCommand(id: string): Command<CommandId> | undefined {
  return COMMANDS.find((command) => command.id === id);
}
