import { writePicture } from './editor';
import { userOf } from './gestures';
import { drawPixels } from './pictures';

/** Like `tourScreens`, for each tool at work on the canvas, and for the layers' menus. */
export async function tourCanvas(app, visit) {
  const { page } = app;
  const user = await userOf(app);
  const visitTool = (name) => visit(name, page, 'main');
  async function visitMenu(name) {
    await page.getByRole('menu').waitFor();
    await visit(name, page, '[role=menu]');
    await user.press('Escape');
    await page.getByRole('menu').waitFor({ state: 'detached' });
  }

  const grey = drawPixels(120, 80, 'u8', () => [90, 90, 90, 255]);
  await app.open(await writePicture('grey.png', grey));
  await user.press('c');
  await user.dragTo([20, 20], [100, 60]);
  await visitTool('crop frame');
  await user.press('t');
  await user.click([10, 20]);
  await page.keyboard.type('Hi');
  await user.enter('Outline width', 1);
  await visitTool('typing');
  await user.press('Escape');
  await user.press('u');
  await user.dragTo([60, 30], [100, 70]);
  await user.press('Shift+T');
  await user.handle('turn').waitFor();
  await visitTool('transform handles');
  await user.press('a');
  await user.button('Stroke options').click();
  await page.getByRole('radio', { name: 'Dashed' }).click();
  await visit('points and stroke options', page, 'main, .popover[aria-label="Stroke options"]');
  await user.press('Escape');
  await user.press('m');
  await user.dragTo([10, 10], [50, 50], { whileHeld: () => visitTool('marquee') });
  await page.getByRole('img', { name: 'Selection' }).waitFor();
  await user.press('b');
  await user.press('y');
  await page.getByRole('slider', { name: 'Before and after' }).waitFor();
  await visitTool('selection, brush and split view');
  await user.press('y');

  await user.button('Rectangle 1').click({ button: 'right' });
  await visitMenu('layer menu');
  await user.button('New Adjustment Layer').press('Enter');
  await visitMenu('adjustment menu');
  await app.menu('operation.invert');
  await user.button('Options for Invert').press('Enter');
  await visitMenu('step menu');
  await app.menu('mask.add');
  await app.menu('layer.rename');
  await user.field('Layer name').waitFor();
  await visit('mask and renaming', page, 'aside');
  await user.press('Escape');
  await user.press('v');
  await app.closeAll();
}
