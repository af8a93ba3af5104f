import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileOf, installed, run } from './codecs';
import { temporaryFolder } from './paths';

export const hasPoppler = installed('pdfinfo', '-v');
export const hasQpdf = installed('qpdf', '--version');

const lines = (...command) =>
  String(run(...command))
    .trim()
    .split('\n');

/** What poppler says of the document, by name. */
export const pdfInfo = (path) =>
  Object.fromEntries(lines('pdfinfo', path).map((line) => line.split(/:\s+(.*)/, 2)));

/** Each page's width and height in whole points. */
export const pageSizes = (path) =>
  lines('pdfinfo', '-f', '1', '-l', '9999', path).flatMap((line) => {
    const sides = /^Page +\d+ size: +([\d.]+) x ([\d.]+)/.exec(line)?.slice(1);
    return sides ? [sides.map((side) => Math.round(side))] : [];
  });

/** How each picture is stored. */
export const pdfImages = (path) =>
  lines('pdfimages', '-list', path)
    .slice(2)
    .map((line) => {
      const [, , , width, height, color, , bits, coding, , , , dpi] = line.trim().split(/\s+/);
      return { width: +width, height: +height, color, bits: +bits, coding, dpi: +dpi };
    });

function filesFrom(program, ...args) {
  const folder = temporaryFolder();
  run(program, ...args, join(folder, 'page'));
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
}

/** The paths of its pictures: JPEGs as they are, and others as PNG. */
export const extractedImages = (path) => filesFrom('pdfimages', '-png', '-j', path);

/** The paths of its pages, as poppler draws them. */
export const drawnPages = (path, dpi = 72) =>
  filesFrom('pdftoppm', '-png', '-r', String(dpi), path);

/** A PDF whose pages each have a word and a blue square, in 144 × 72 points. */
export function textPdf(pages = 1, { box = '0 0 144 72', page = '' } = {}) {
  const content = 'BT /F 20 Tf 40 30 Td (Invoice) Tj ET 0 0 1 rg 0 0 20 20 re f';
  const kids = Array.from({ length: pages }, (_, index) => `${index + 4} 0 R`);
  const font =
    '/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>';
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids.join(' ')}] /Count ${pages} >>`,
    `<< /Subtype /Form /BBox [${box}] /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ...kids.map(
      () => `<< /Type /Page /Parent 2 0 R /MediaBox [${box}] ${page} /Contents 3 0 R ${font} >>`,
    ),
  ];
  let [text, table] = ['%PDF-1.4\n', '0000000000 65535 f \n'];
  for (const [index, object] of objects.entries()) {
    table += `${String(text.length).padStart(10, '0')} 00000 n \n`;
    text += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  const trailer = `trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${text.length}\n%%EOF\n`;
  return fileOf(`${text}xref\n0 ${size}\n${table}${trailer}`, 'pdf');
}

export const sameBytes = (a, b) => readFileSync(a).equals(readFileSync(b));
