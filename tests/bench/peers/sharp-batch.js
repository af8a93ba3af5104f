// The batch recipes as a sharp script: node sharp-batch.js light|heavy|web IN OUT LOGO CONCURRENCY
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import sharp from 'sharp';

const [recipe, source, destination, logo, concurrency] = process.argv.slice(2);
const ROTATE_COLORS = [
  [0, 0, 1],
  [1, 0, 0],
  [0, 1, 0],
];
const inset = [{ input: logo, left: 24, top: 24 }];
const recipes = {
  light: (image) =>
    image
      .flop()
      .resize(2000, 1500, { fastShrinkOnLoad: false })
      .recomb(ROTATE_COLORS)
      .composite(inset),
  heavy: (image) =>
    image.rotate(7, { background: 'white' }).blur(8).modulate({ saturation: 1.2 }).composite(inset),
  web: (image) => image.resize({ width: 1600 }),
};

const names = readdirSync(source);
async function work() {
  for (let name = names.pop(); name; name = names.pop()) {
    await recipes[recipe](sharp(join(source, name)))
      .jpeg({ quality: 85 })
      .toFile(join(destination, name));
  }
}
await Promise.all(Array.from({ length: Number(concurrency) }, work));
