/**
 * The order of the source. Within each of these folders, an entry imports only from those before it.
 * An entry is a sub-folder or a file, and `*` is the folder's other files. `others` is its other
 * sub-folders, which keep to themselves. In a folder with no order, the files may import from the
 * sub-folders, and those keep to themselves.
 */
// prettier-ignore
export const ORDER = {
  shared: [
    'base', 'pixels', 'engine', 'imaging', 'operations', 'document', 'planning', 'editing',
    'files', 'view', 'commands', 'protocol',
  ],
  'shared/imaging': [
    'passes', 'plans', 'effects', 'statistics', 'jpeg', 'regions', 'filling', 'objects', 'lettering', 'shapes',
    'annotations', 'volumes', 'sensor', 'scans', 'products',
  ],
  'shared/operations': ['declaring', 'geometry', 'color', 'develop', 'filters', 'compose', 'custom', '*'],
  'shared/document': ['value-schemas', 'marks', 'step', 'effects', 'layer-base', 'kinds', '*'],
  'shared/document/marks': ['tiles', 'coordinates', 'path-schema', 'parts', '*'],
  'shared/planning': ['resources', 'analyses', 'marks', '*', 'layers'],
  'shared/editing': ['paint', 'masks', 'paths', '*', 'template', 'enlarging'],
  'shared/files': ['options', 'formats', 'fields', 'output', 'recipe', 'project', 'folder', 'batch'],

  main: ['system', 'formats', 'storage', 'jobs', 'merge', 'batch', 'library', 'worker', 'cli', 'app'],
  'main/system': ['runtime', '*', 'disk', 'fonts', 'gpu', 'processes'],
  // A format is listed only if it imports another.
  'main/formats': [
    'common', 'others', 'jpeg', 'raw', 'png', 'heic', 'avif', 'jxl', 'bmp', 'ico', 'tiff', 'pdf', 'svg', 'psd', 'ora', '*',
  ],
  'main/formats/common': ['bytes', 'directories', 'metadata', 'lenses', 'rasters', 'codec', 'layers', '*'],
  'main/formats/psd': ['*', 'adjustments', 'remnants', 'read', 'write', 'index'],
  'main/storage': ['*', 'project', 'recovery', 'folder'],
  'main/cli': ['*', 'commands', 'completions', 'program', 'lozenge'],
  'main/app': [
    '*', 'security', 'graphics', 'windows', 'menu', 'batch', 'folder', 'services', 'handlers',
    'commands', 'create-services', 'main',
  ],

  renderer: ['platform', 'ui', 'editor', 'features', 'windows'],
  'renderer/features': [
    'importing', 'controls', 'histogram', 'masks', 'operations', 'kernels', 'volumes', 'timeline', 'tools',
    'viewport', 'effects', 'layers', 'clipboard', 'canvas', 'folder', 'looks', 'files', 'help',
  ],
  'renderer/features/tools': [
    'tool', 'pointers', 'baking', 'overlay', 'options', 'color', 'steps', 'transform', 'crop',
    'select', 'paint', 'shape', 'pen', 'annotate', 'text', '*',
  ],
  'renderer/features/files': ['*', 'info', 'options', 'export', 'recovery', 'connect-files'],
};
