import { bufferOf } from '../bytes/byte-source';
import { embedsGps, occurrences } from './gps';
import { iptcHoldsLocation, IPTC_STARTS } from './iptc';
import { spellsCoordinates } from './location-text';
import { xmpHoldsLocation } from './xmp-location';

/** Nothing shorter can hold a position. */
const MIN_BYTES = 8;
const MAX_TEXT_BYTES = 2 ** 26;
/** The keys of GoPro, QuickTime, Content Credentials and MIE. */
const BINARY_KEYS = /GPS[59]l|GPS9\?|GPRI\?|\xa9xyz|GPSLatitude|0MIE.{0,4096}Geo/s;

function embedsXmpLocation(text: string): boolean {
  for (let at = 0; (at = text.indexOf('<rdf:RDF', at)) >= 0;) {
    const end = text.indexOf('</rdf:RDF>', at);
    if (end < 0) return xmpHoldsLocation(text.slice(at));
    if (xmpHoldsLocation(text.slice(at, (at = end + '</rdf:RDF>'.length)))) return true;
  }
  return false;
}

/** For data of no known structure: looks for EXIF, XMP, IPTC and coordinates within it. */
export function bytesHoldLocation(data: Uint8Array): boolean {
  if (data.length < MIN_BYTES) return false;
  if (data.length > MAX_TEXT_BYTES) return true;
  const bytes = bufferOf(data);
  const raw = bytes.toString('latin1');
  // Without its zeros, UTF-16 reads as ASCII. UTF-8 matters only for degrees, minutes and seconds.
  const text = raw.replaceAll('\0', '').replace(/\xc2(?=°)|\xe2\x80[\x99\x9d\xb2\xb3]/g, ' ');
  return (
    BINARY_KEYS.test(raw) ||
    spellsCoordinates(text) ||
    embedsXmpLocation(text) ||
    embedsGps(bytes) ||
    IPTC_STARTS.flatMap((start) => occurrences(bytes, start)).some((at) =>
      iptcHoldsLocation(bytes.subarray(at)),
    )
  );
}
