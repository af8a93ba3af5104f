import { PROBE } from '@shared/protocol/graphics';
import { host } from './bridge';
import { openSurface } from './surface';

/** Whether what the device draws on a canvas reaches the screen. */
export async function canPresent(device: GPUDevice, copied: boolean): Promise<boolean> {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: PROBE.side,
    height: PROBE.side,
    popover: 'manual',
  });
  const surface = openSurface(canvas, { device, colorSpace: 'srgb', copied });
  if (!surface) return false;
  // The top layer puts it above any dialog.
  canvas.style.cssText = 'inset: 0 auto auto 0; margin: 0; border: 0; padding: 0; background: none';
  document.body.append(canvas);
  try {
    canvas.showPopover();
    const clearValue = [PROBE.red / 255, PROBE.green / 255, PROBE.blue / 255, 1];
    const view = surface.target(canvas).createView();
    const encoder = device.createCommandEncoder();
    encoder
      .beginRenderPass({
        colorAttachments: [{ view, clearValue, loadOp: 'clear', storeOp: 'store' }],
      })
      .end();
    device.queue.submit([encoder.finish()]);
    await Promise.all([device.queue.onSubmittedWorkDone(), surface.shown()]);
    return await host.request('graphics.findProbe', undefined);
  } finally {
    surface.destroy();
    canvas.remove();
  }
}
