/** Opens the Batch window by a command of the editor, and gives what a test does in it. */
export async function openBatchWindow(app, command = 'batch.processFolder') {
  const opening = app.electron.waitForEvent('window', { timeout: 90_000 });
  await app.menu(command);
  const window = await opening;
  window.on('pageerror', (error) => app.pageErrors.push(error));
  const button = (name) => window.getByRole('button', { name, exact: true });
  const field = (label) => window.getByLabel(label, { exact: true });
  return {
    ...{ window, button, field },
    status: () => window.locator('footer [role=status]').textContent(),
    row: (name) => window.getByRole('listbox').getByRole('option').filter({ hasText: name }),
    async choose(name, ...paths) {
      await app.dialogs.open(...paths);
      await button(name).click();
    },
    async type(label, text) {
      await field(label).fill(text);
      await window.keyboard.press('Enter');
    },
  };
}
