import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchApp } from '../support/app';
import { userOf } from '../support/gestures';
import { hasSharedImages, sharedImages, temporaryFolder } from '../support/paths';
import { hasPsdTools, layersByPsdTools } from '../support/psd-tools';

test.runIf(hasSharedImages && hasPsdTools)(
  'the words of a Photoshop file are changed, and saved back as text',
  async () => {
    const [original, path] = [
      join(sharedImages, 'psd', 'text.psd'),
      join(temporaryFolder(), 'text.psd'),
    ];
    copyFileSync(original, path);
    const app = await launchApp();
    onTestFinished(() => app.quit());
    const [{ page }, user] = [app, await userOf(app)];
    const field = user.field('Text to write');
    const settled = () => page.locator('textarea[aria-busy=false]:focus').waitFor();
    const selected = () =>
      field.evaluate(({ value, selectionStart, selectionEnd }) =>
        value.slice(selectionStart, selectionEnd),
      );
    const expectText = (text) => expect.poll(() => field.inputValue()).toBe(text);

    await app.open(path);
    await user.press('t');
    const word = await user.pageAt(95, 115);
    await page.mouse.dblclick(word.x, word.y);
    await expect.poll(selected).toBe('Line');
    await page.keyboard.type('Row');
    await settled();
    await user.press('ArrowDown');
    await user.press('Home');
    await user.press('Shift+End');
    expect(await selected()).toBe('Line 2');

    await user.press('ControlOrMeta+X');
    await expectText('Row 1\n\nLine 3 and text');
    await user.press('ControlOrMeta+Z');
    await expect.poll(selected).toBe('Line 2');

    // An input method shows its guesses in the lettering, and then replaces them.
    const input = await page.context().newCDPSession(page);
    await input.send('Input.imeSetComposition', {
      text: 'shalom',
      selectionStart: 6,
      selectionEnd: 6,
    });
    await page.locator('[data-composed]').waitFor({ state: 'attached' });
    await input.send('Input.insertText', { text: 'שלום' });
    await settled();
    // The word reads from the right, so its last letter is the one on the left.
    await user.press('Shift+ArrowRight');
    expect(await selected()).toBe('ם');

    await user.dragTo([200 - 40, 147], [60, 147]);
    await user.press('ControlOrMeta+End');
    await user.press('Shift+Control+ArrowLeft');
    await user.press('ControlOrMeta+B');
    await user.press('Escape');

    await app.dialogs.answer('Replace');
    await user.press('ControlOrMeta+S');
    await expect.poll(() => app.title()).not.toMatch(/[•●]/);
    const [[background, before], [kept, text]] = [original, path].map(layersByPsdTools);
    expect(kept).toEqual(background);
    expect(text).toMatchObject({
      kind: 'type',
      name: 'Row 1 שלום Line 3 and text',
      text: 'Row 1\rשלום\rLine 3 and text',
      runs: [
        { length: 22, font: 'ArialMT', size: 13, bold: false },
        { length: 5, size: 13 },
      ],
      transform: before.transform.map((value) => expect.closeTo(value, 0)),
    });
    expect(text.runs[1].bold || text.runs[1].font === 'Arial-BoldMT').toBe(true);
    expect(app.pageErrors).toEqual([]);
  },
);
