/** Names are judged by their words, since every maker of drones and apps invents more of them. */
const PLACE_WORDS = new RegExp(
  '\\b(?:lat|latitude|lon|lng|longt?itude|altitude|elevation|coordinates|easting|northing|utm|mgrs' +
    '|geo|geo(?:tag|hash|loc|ref|det|graph|pos)[a-z]*|(?:sub)?locations?|locality|landmark' +
    '|city|country|county|province|municipality|continent|world region|rating region|earth pose?)\\b' +
    '|\\b(?:alt|long)$|^(?:state|places?|coverage|spatial|address|postal code)$',
);
/** A point in the picture, and how to reach whoever holds the rights. */
const OTHER_SENSES = /^(?:subject|focus|chroma) location$|^(?:ci adr|licensor) /;
/** Cameras write these when they have no fix, too. */
const RECEIVER_FACTS = /GPS(?:VersionID|MapDatum|Status|Info|Tag)$/i;

const COORDINATES = [
  // As in `geo:lat=51.5`, `"latitude": 51.5` and `GPSLatitude="51,30N"`.
  /(?:\b|gps_?)lat(?:itude)?\W{1,6}(?:[NS] ?)?\d{1,2}(?:[.,/]\d| ?(?:°|deg))/i,
  /\b(?:geo|gps|location|position|coordinates)\W{1,6}\d{1,2}\.\d{3,}[^\d.]{1,6}\d{1,3}\.\d{3}/i,
  /\d\d?(?:\.\d{3,12} ?°?| ?(?:°|deg)[\d .,'"′″’”]{3,20}) ?[NS][ ,;/]{1,3}\d{1,3}(?:\.\d{3}| ?(?:°|deg))/,
  // ISO 6709, and the sentences of a receiver.
  /[-+]\d\d\.\d{3,12}[-+]\d{1,3}\.\d{3}/,
  /\$G[PN](?:RMC|GGA|GLL),/,
];

/** Whether a property or keyword of this name says where a picture was taken. */
export function namesLocation(name: string): boolean {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z]+/g, ' ')
    .trim()
    .toLowerCase();
  return /gps/i.test(name) || (PLACE_WORDS.test(words) && !OTHER_SENSES.test(words));
}

/** Whether the value of such a property gives anything away. */
export function revealsLocation(name: string, value: string): boolean {
  return value.trim() !== '' && !RECEIVER_FACTS.test(name);
}

/** Captions, keywords and comments are the user's own, and count only if they spell coordinates. */
export function spellsCoordinates(text: string): boolean {
  return COORDINATES.some((pattern) => pattern.test(text));
}
