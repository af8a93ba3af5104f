import { unlessDamaged } from '../../common/bytes/decode-error';
import { isLarge, type Sections } from '../parse';
import { blockOf, readLayerSection } from './records';
import { KEYS } from './remnant';

const DEEP = 2;
const END_OF_GROUP = 3;

/** The library reads and writes only whether a layer has a knockout. These are the bytes that say which. */
function knockoutsIn({ header, layers }: Sections): Buffer[] {
  if (!layers.includes('8BIMknko\0\0\0\x04\x01') && !layers.includes('8BIMknko\0\0\0\x04\x02'))
    return [];
  const { records = [] } = unlessDamaged(() => readLayerSection(layers, isLarge(header))) ?? {};
  return records
    .filter((record) => blockOf(record, KEYS.group)?.data[3] !== END_OF_GROUP)
    .flatMap((record) => blockOf(record, /^knko$/)?.data ?? [])
    .filter((data) => data[0]);
}

/** Whether each is deep, in the order of the records. */
export function knockoutDepths(sections: Sections): boolean[] {
  return knockoutsIn(sections).map((data) => data[0] === DEEP);
}

/** In place. */
export function setKnockoutDepths(sections: Sections, depths: readonly boolean[]): void {
  knockoutsIn(sections).forEach((data, index) => depths[index] && data.writeUInt8(DEEP));
}
