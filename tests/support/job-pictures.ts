import sharp from 'sharp';
import { BOTTLE, HARBOUR } from '../../scripts/docs/samples';

const row = (y, label, value) =>
  `<text x="20" y="${y}" fill="#667">${label}</text><text x="74" y="${y}">${value}</text>`;

const DRAWINGS = {
  bottle: BOTTLE,
  harbour: HARBOUR,
  product: `<rect width="240" height="160" fill="#e9edf2"/><g transform="translate(0 -8)">${BOTTLE}</g>`,
  // Hazy, and taken with the camera 5° off level.
  photograph: `<rect width="240" height="160" fill="#6b9fb0"/>
    <g transform="rotate(5 120 80) translate(-18 -12) scale(1.15)">${HARBOUR}</g>
    <rect width="240" height="160" fill="#999" opacity=".35"/>`,
  screenshot: `<g font-family="sans-serif" font-size="7">
    <rect width="240" height="160" fill="#fff"/><rect width="240" height="22" fill="#27364b"/>
    <text x="20" y="14" fill="#fff" font-weight="bold">Account settings</text>
    ${row(46, 'Name', 'Example Customer')}${row(66, 'Plan', 'Monthly')}${row(86, 'Invoices', 'By post')}
    <path d="M20 53h200M20 73h200M20 93h200" stroke="#dde" stroke-width=".5"/>
    <rect x="166" y="124" width="54" height="16" rx="3" fill="#2563eb"/>
    <text x="193" y="134.5" fill="#fff" text-anchor="middle">Update</text></g>`,
};

/** Writes one of the pictures, 720 × 480, and returns the path. */
export async function writeJobPicture(name, path) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="720" height="480" viewBox="0 0 240 160">`;
  await sharp(Buffer.from(`${svg}${DRAWINGS[name]}</svg>`)).toFile(path);
  return path;
}
