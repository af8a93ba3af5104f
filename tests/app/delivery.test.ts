import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchApp } from '../support/app';
import { openBatchWindow } from '../support/batch-window';
import { namesIn, writePictures } from '../support/cli';
import { builtInProfile } from '../support/codecs';
import { temporaryFolder } from '../support/paths';
import { hasPoppler, pageSizes, pdfImages, sameBytes, textPdf } from '../support/pdf';

test.runIf(hasPoppler)(
  'a PDF is opened and exported for a printer, and a folder is merged',
  async () => {
    const [photos, out] = [temporaryFolder(), temporaryFolder()];
    await writePictures(photos, ['a.jpg', 'b.png', 'c.png']);
    const letter = join(photos, 'letter.pdf');
    copyFileSync(textPdf(2), letter);
    const app = await launchApp();
    onTestFinished(() => app.quit());
    const { page, dialogs } = app;

    await app.open(letter);
    await app.menu('file.export');
    const dialog = page.getByRole('dialog');
    await dialogs.open(await builtInProfile('cmyk'));
    await dialog.getByRole('button', { name: /^Printer profile/ }).click();
    await dialog.getByLabel('Intent').selectOption('relative');
    await dialogs.save(join(out, 'press.pdf'));
    await dialog.getByRole('button', { name: 'Export…' }).click();
    await page.getByText('Exported press.pdf').waitFor();
    expect(pageSizes(join(out, 'press.pdf')).flat()).toEqual([144, 72, 144, 72]);
    expect(pdfImages(join(out, 'press.pdf'))).toMatchObject([{ color: 'icc' }, { color: 'icc' }]);

    const { window, choose, row, button } = await openBatchWindow(app);
    await choose('Add Folder…', photos);
    await row('c.png').waitFor();
    expect(await row('letter.pdf').count()).toBe(0);
    await button('Merge…').click();
    const merging = window.getByRole('dialog');
    const mergeTo = async (path) => {
      await dialogs.save(path);
      await merging.getByRole('button', { name: 'Merge…' }).click();
    };
    await dialogs.takeShown();
    await mergeTo(letter);
    await expect
      .poll(async () => (await dialogs.takeShown()).at(-1)?.detail ?? '')
      .toContain('The original has text');
    expect(sameBytes(letter, textPdf(2))).toBe(true);

    await merging.getByLabel('Make').selectOption('sheet');
    await merging.getByLabel('Grid').fill('2 x 1');
    await mergeTo(join(out, 'proofs.jpg'));
    await window.getByText('Wrote proofs-0001.jpg to proofs-0002.jpg').waitFor();
    expect(namesIn(out)).toEqual(['press.pdf', 'proofs-0001.jpg', 'proofs-0002.jpg']);
    expect(app.pageErrors).toEqual([]);
  },
);
