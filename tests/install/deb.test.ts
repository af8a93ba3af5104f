import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { chmodSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { run } from '../../scripts/setup/programs';
import { ensureProgram, ensureWindowPackages } from '../../scripts/setup/system-packages';
import { ensureDisplay } from '../support/display';
import { projectRoot, temporaryFolder } from '../support/paths';
import { startInstalled } from './support/installed-editor';
import { answerSaveDialog, focusWindow, press } from './support/keyboard';
import { expectAllFlipped, expectFlipped, showsFlipped, writePhotos } from './support/photos';
import { packageFor } from './support/release';
import { underEveryExtension, writeSamples } from './support/samples';
import { startWeston } from './support/weston';

const APP = '/opt/Lozenge';
const ENTRY = '/usr/share/applications/lozenge.desktop';
const USER = `lozenge-test-${process.pid}`;

describe.skipIf(process.platform !== 'linux' || process.getuid() !== 0)('the .deb, as root', () => {
  const undo = [];
  let deb, home, settings, asUser, editor;

  const lozenge = (...args) => run('lozenge', args, asUser);
  const apt = (...args) =>
    run('apt-get', ['-y', ...args], { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  const usersProcesses = () => spawnSync('pgrep', ['-u', USER], { encoding: 'utf8' }).stdout;

  const installedFont = () => run('fc-match', ['--format=%{family[0]}', 'serif'], asUser);

  async function expectReadExactly(file) {
    lozenge('apply', file, '-o', 'flipped.png', '--op', 'flip');
    await expectFlipped(join(home, 'flipped.png'), 'a.png');
  }

  async function expectSandboxed() {
    const pid = await editor.rendererPid();
    expect(readFileSync(`/proc/${pid}/status`, 'utf8')).toMatch(/^Seccomp:\s+2$/m);
    expect(readlinkSync(`/proc/${pid}/ns/pid`)).not.toBe(readlinkSync('/proc/self/ns/pid'));
  }

  async function stopEditor() {
    await editor?.stop();
    editor = undefined;
    if (asUser) await vi.waitFor(() => expect(usersProcesses()).toBe(''), { timeout: 30_000 });
  }

  /** Every program of the system's but Node. */
  function pathWithoutNode(folder) {
    mkdirSync(folder);
    for (const name of readdirSync('/usr/bin')) {
      if (!/^(node|nodejs|npm|npx)$/.test(name))
        symlinkSync(`/usr/bin/${name}`, join(folder, name));
    }
    return folder;
  }

  beforeAll(async () => {
    if (existsSync(APP)) throw new Error('Lozenge is installed here. This test would remove it.');
    deb = packageFor('deb');
    ensureWindowPackages({ xvfb: true });
    ensureProgram('xdotool', 'xdotool');
    ensureProgram('weston', 'weston');
    ensureProgram('Xwayland', 'xwayland');
    ensureProgram('pgrep', 'procps');
    ensureProgram('desktop-file-validate', 'desktop-file-utils');
    ensureProgram('gio', 'libglib2.0-bin');
    ensureProgram('vips', 'libvips-tools');
    apt('install', '--no-install-recommends', deb);
    undo.push(() => apt('purge', 'lozenge'));

    // A display of its own, so that the key presses reach nothing else.
    delete process.env.DISPLAY;
    delete process.env.WAYLAND_DISPLAY;
    undo.push(await ensureDisplay());

    const folder = temporaryFolder();
    chmodSync(folder, 0o755);
    home = join(folder, 'home');
    await writePhotos(join(home, 'photos'));
    writeSamples(join(home, 'samples'), join(home, 'photos', 'a.png'));
    run('useradd', ['--no-create-home', '--home-dir', home, USER]);
    undo.push(() => run('userdel', ['--force', USER]));
    settings = join(home, '.config', 'Lozenge');
    mkdirSync(settings, { recursive: true });
    const places = { sources: [join(home, 'photos')], destination: join(home, 'from-menu') };
    writeFileSync(join(settings, 'batch.json'), JSON.stringify(places));
    run('chown', ['-R', `${USER}:`, home]);

    const { uid, gid } = statSync(home);
    const PATH = pathWithoutNode(join(folder, 'bin'));
    const { DISPLAY } = process.env;
    const env = { PATH, DISPLAY, HOME: home, LANG: 'C.UTF-8', LOZENGE_ADAPTER: 'software' };
    asUser = { uid, gid, cwd: home, env };
  });

  afterAll(async () => {
    try {
      await stopEditor();
    } finally {
      for (const step of undo.reverse()) step();
    }
    if (undo.length > 0) expect([APP, ENTRY].filter((path) => existsSync(path))).toEqual([]);
  });

  test('is under 170 MB', () => expect(statSync(deb).size).toBeLessThan(170e6));

  test('puts an icon and a valid entry on the desktop', async () => {
    expect(run('desktop-file-validate', [ENTRY])).toBe('');
    const icon = await sharp('/usr/share/icons/hicolor/48x48/apps/lozenge.png').metadata();
    expect(icon).toMatchObject({ width: 48, height: 48 });
  });

  test.each(['psd', 'ora', 'lozenge', 'bmp', 'ico', 'pdf'])(
    'writes and reads .%s',
    async (extension) => {
      lozenge('apply', 'photos/a.png', '-o', `samples/a.${extension}`);
      await expectReadExactly(`samples/a.${extension}`);
    },
  );

  test('finds the WebAssembly that reads JPEG XL', () => expectReadExactly('samples/a.jxl'));

  test('finds the WebAssembly that reads HEIC', () => {
    const args = ['samples/heic.png', 'samples/a.heic', '--tolerance', '2', '--json'];
    expect(JSON.parse(lozenge('compare', ...args))).toMatchObject({ match: true, pixels: 48 * 32 });
  });

  test('finds the WebAssembly that reads camera RAW, and the lens data', () => {
    lozenge('apply', 'samples/a.dng', '-o', 'developed.png');
    expect(JSON.parse(lozenge('info', 'developed.png', '--json'))).toMatchObject({ width: 48 });
    expect(readdirSync(`${APP}/resources/app/dist/lenses`)).toHaveLength(2);
  });

  test('is offered for every kind of file that it opens', () => {
    const offered = (file) => {
      const info = run('gio', ['info', '-a', 'standard::content-type', file], asUser);
      const [, type] = /standard::content-type: (\S+)/.exec(info);
      return run('gio', ['mime', type], asUser).includes('lozenge.desktop');
    };
    const files = underEveryExtension(join(home, 'samples'));
    expect(files.filter((file) => !offered(file))).toEqual([]);
  });

  test('installs the completions', () => {
    const script = 'source /usr/share/bash-completion/completions/lozenge; complete -p lozenge';
    expect(run('bash', ['-c', script], asUser)).toContain('-F _lozenge');
    expect(readFileSync('/usr/share/zsh/vendor-completions/_lozenge', 'utf8')).toMatch(/^#compdef/);
  });

  test('runs a batch from the command line, with no Node on the PATH', async () => {
    expect(spawnSync('node', ['--version'], asUser).error.code).toBe('ENOENT');
    lozenge('batch', 'photos', '-o', 'from-command', '--op', 'flip');
    await expectAllFlipped(join(home, 'from-command'));
  });

  test('finds its recipes and kernels', () => {
    for (const folder of ['recipes', 'kernels']) {
      expect(readdirSync(`${APP}/resources/app/${folder}`)).toEqual(
        readdirSync(join(projectRoot, folder)),
      );
    }
    lozenge('batch', 'photos', '-o', 'web', '--recipe', 'web-sizes');
    expect(readdirSync(join(home, 'web')).length).toBeGreaterThan(2);
  });

  test("writes in the system's fonts, and knows which it lacks", () => {
    const write = (font) =>
      lozenge(
        'apply',
        'photos/a.png',
        '-o',
        'text.png',
        '--op',
        `text:text=W,size=20,font=${font}`,
      );
    write(installedFont());
    const args = ['photos/a.png', 'text.png', '--max-fraction', '1', '--json'];
    expect(JSON.parse(lozenge('compare', ...args)).differing).toBeGreaterThan(30);
    expect(() => write('No Such Font')).toThrow('is not installed');
  });

  test('opens a picture in the sandbox, with the packaged Node as its worker', async () => {
    const [, executable] = /^Exec=(\S+)/m.exec(readFileSync(ENTRY, 'utf8'));
    editor = await startInstalled(executable, ['photos/a.png'], { ...asUser, userData: settings });
    await editor.atRest();
    await expectSandboxed();
    const worker = run('pgrep', ['-u', USER, '-f', 'worker.js']).trim();
    expect(readlinkSync(`/proc/${worker}/exe`)).toBe(`${APP}/resources/node/node`);
    expect(run('xdotool', ['search', '--onlyvisible', '--class', '^lozenge$'])).toMatch(/\d/);
  });

  test('edits and saves it', async () => {
    await focusWindow('^a.png');
    await editor.flip();
    press('ctrl+shift+s');
    await answerSaveDialog('^Save As$', join(home, 'saved.png'));
    await focusWindow('^saved.png');
    await expectFlipped(join(home, 'saved.png'), 'a.png');
  });

  test('runs a batch from the menu', async () => {
    press('alt+b', 'Return');
    const batch = await editor.pageNamed('batch');
    await batch.getByRole('option').filter({ hasText: 'b c.png' }).first().waitFor();
    await batch.getByRole('button', { name: 'Start', exact: true }).click();
    await batch.getByText('2 files done').waitFor();
    await expectAllFlipped(join(home, 'from-menu'));
  });

  test('sends a second file to the running window', async () => {
    lozenge('photos/b c.png');
    await editor.page.getByRole('tab', { name: 'b c.png' }).waitFor();
    await editor.page.getByRole('tab', { name: 'saved.png' }).waitFor();
  });

  test.each(['a.psd', 'a.ora', 'a.jxl', 'a.heic'])('shows %s', async (name) => {
    lozenge(`samples/${name}`);
    await editor.page.getByRole('tab', { name, selected: true }).waitFor();
    await editor.atRest();
    expect(await editor.page.getByText('48 × 32').first().isVisible()).toBe(true);
  });

  test('adds a text layer in an installed font, and saves it in a project', async () => {
    const { page } = editor;
    await page.keyboard.press('t');
    await page.getByLabel('Font', { exact: true }).click();
    await page.getByRole('option', { name: installedFont(), exact: true }).click();
    await page.locator('[data-view-state]').first().click();
    await page.keyboard.type('W');
    await page.getByRole('list', { name: 'Layers' }).getByText('W', { exact: true }).waitFor();
    await page.keyboard.press('Escape');
    await focusWindow('a.heic');
    press('ctrl+shift+s');
    await answerSaveDialog('^Save As$', join(home, 'caption.lozenge'));
    await focusWindow('^caption.lozenge');
    expect(JSON.parse(lozenge('info', 'caption.lozenge', '--json')).layers).toBe(2);
    const args = ['samples/a.heic', 'caption.lozenge', '--max-fraction', '1', '--json'];
    expect(JSON.parse(lozenge('compare', ...args)).differing).toBeGreaterThan(0);
  });

  /**
   * Starts the editor as Ubuntu 24.04 must, with only the setuid sandbox, and has it edit and save.
   * Gives the graphics modes that it went through.
   */
  async function workIn(name, session, mode) {
    const project = `${name}.lozenge`;
    lozenge('apply', 'photos/a.png', '-o', project);
    // With no Vulkan driver, the same modes fail on every machine.
    const env = { ...asUser.env, LOZENGE_ADAPTER: '', VK_LOADER_DRIVERS_SELECT: '*swiftshader*' };
    const args = ['--disable-namespace-sandbox', `--gpu-mode=${mode}`, project];
    const options = { ...asUser, env: { ...env, ...session }, userData: join(home, name) };
    editor = await startInstalled(`${APP}/lozenge-editor`, args, options);
    await editor.flipAndSave(join(home, project));
    await expectSandboxed();
    lozenge('apply', project, '-o', `${name}.png`);
    await expectFlipped(join(home, `${name}.png`), 'a.png');
    // Nothing is left of the editors before this one.
    expect(run('pgrep', ['-c', '-u', USER, '-f', 'NetworkService']).trim()).toBe('1');
    return editor.modes();
  }

  test('restarts for another graphics mode where users may not create namespaces', async () => {
    await stopEditor();
    expect(await workIn('x11', {}, 'offscreen')).toEqual(['offscreen', 'software']);
  });

  test.each([
    ['with Xwayland', 'xwayland', true, ['vulkan', 'offscreen', 'software']],
    ['alone', 'wayland', false, ['default', 'offscreen']],
    ['alone, in software', 'software', false, ['software']],
  ])('shows, edits and saves on Wayland %s', async (_, name, xwayland, modes) => {
    await stopEditor();
    const weston = await startWeston({ ...asUser, xwayland });
    onTestFinished(async () => {
      await editor?.stop();
      await weston.stop();
    });
    expect(await workIn(name, weston.session, modes[0])).toEqual(modes);
    await editor.page.keyboard.press('Control+1');
    await expect.poll(() => showsFlipped(weston.screenshot(), 'a.png')).toBe(true);
  });
});
