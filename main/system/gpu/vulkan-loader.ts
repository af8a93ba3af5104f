import { constants } from 'node:os';
import { delimiter } from 'node:path';
import { findSwiftShader, llvmpipeManifest } from '../runtime/locations';

/** From dlfcn.h; Node does not export it. */
const RTLD_NODELETE = 0x1000;

/**
 * Loads a shared library for good. Node closes a library that turns out not to be an add-on, but
 * RTLD_NODELETE keeps it mapped, and Dawn's own request for it by name then finds this copy.
 */
function preload(library: string): boolean {
  try {
    process.dlopen({ exports: {} }, library, constants.dlopen.RTLD_LAZY | RTLD_NODELETE);
    return true;
  } catch (error) {
    return error instanceof Error && error.message.includes('did not self-register');
  }
}

/** Makes a Vulkan loader available to Dawn on Linux. Returns false if there is none. */
export function loadVulkan(): boolean {
  // Electron's comes first because older system loaders ignore the variables below.
  const bundled = findSwiftShader()?.loader;
  return (bundled !== undefined && preload(bundled)) || preload('libvulkan.so.1');
}

/** "best" is every driver but llvmpipe, which takes long to load. "fetched" is set-up's llvmpipe. */
export type DriverChoice = 'software' | 'fetched' | 'best' | 'all';

/** The environment variables that make the Vulkan loader offer the chosen drivers. */
export function vulkanVariables(choice: DriverChoice): Record<string, string> {
  if (choice === 'fetched') return { VK_DRIVER_FILES: llvmpipeManifest };
  const manifest = findSwiftShader()?.manifest;
  if (manifest === undefined) return {};
  if (choice === 'software') return { VK_DRIVER_FILES: manifest };

  const usersDrivers = process.env.VK_DRIVER_FILES || process.env.VK_ICD_FILENAMES;
  if (usersDrivers) return { VK_DRIVER_FILES: [usersDrivers, manifest].join(delimiter) };
  const added = [process.env.VK_ADD_DRIVER_FILES, manifest].filter(Boolean).join(delimiter);
  if (choice === 'all') return { VK_ADD_DRIVER_FILES: added };
  const disabled = [process.env.VK_LOADER_DRIVERS_DISABLE, 'lvp_*'].filter(Boolean).join(',');
  return { VK_ADD_DRIVER_FILES: added, VK_LOADER_DRIVERS_DISABLE: disabled };
}
