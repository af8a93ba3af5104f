import { execFileSync, spawnSync } from 'node:child_process';

/** Debian installs the module for its own Python, which may not be the first on the path. */
const PYTHON = '/usr/bin/python3';

const DESCRIBE = `
import hashlib, json, sys
from psd_tools import PSDImage

def describe(layer):
    record = layer._record.tobytes() + b''.join(channel.data for channel in layer._channels)
    found = dict(name=layer.name, kind=layer.kind, box=layer.bbox, bytes=hashlib.sha256(record).hexdigest())
    if layer.kind != 'type':
        return found
    styles, fonts = layer.engine_dict['StyleRun'], layer.resource_dict['FontSet']
    sheets = [run['StyleSheet']['StyleSheetData'] for run in styles['RunArray']]
    runs = [
        dict(length=int(length), font=fonts[int(sheet.get('Font', 0))]['Name'].value, size=float(sheet['FontSize']), bold=bool(sheet.get('FauxBold')))
        for length, sheet in zip(styles['RunLengthArray'], sheets)
    ]
    return dict(found, text=layer.text, transform=layer.transform, runs=runs)

print(json.dumps([describe(layer) for layer in PSDImage.open(sys.argv[1]).descendants()]))
`;

export const hasPsdTools =
  spawnSync(PYTHON, ['-c', 'import importlib.util as u; exit(not u.find_spec("psd_tools"))'])
    .status === 0;

/** The layers of a Photoshop file as psd-tools reads them. It shares no code with Lozenge's library. */
export function layersByPsdTools(path) {
  return JSON.parse(execFileSync(PYTHON, ['-c', DESCRIBE, path], { encoding: 'utf8' }));
}
