import { LRUCache } from 'lru-cache';
import type { Engine } from '../../engine/engine';
import { KernelError, type KernelProblem } from './kernel-error';
import { wgslTypeOf } from './kernel-parameter';
import type { UserKernel } from './user-kernel';

const RESULTS_KEPT = 64;

/** All that a kernel may name, on one line. The entry point makes `pixel` meet a pass's rules. */
const SURROUNDINGS = [
  'fn source(at: vec2i) -> vec4f { return vec4f(); }',
  'fn second(at: vec2i) -> vec4f { return vec4f(); }',
  'fn size() -> vec2i { return vec2i(); }',
  '@compute @workgroup_size(1) fn lozenge_main(@builtin(global_invocation_id) id: vec3u) {',
  'if id.x == 0 { let color: vec4f = pixel(vec2i(id.xy)); } }',
].join(' ');

/** The lines that go before the user's: `SURROUNDINGS`, then one for each parameter. */
function preamble({ parameters }: UserKernel): string[] {
  if (parameters.length === 0) return [SURROUNDINGS];
  const members = parameters.map(({ name, parameter }) => `${name}: ${wgslTypeOf(parameter)},`);
  return [`${SURROUNDINGS} struct Params {`, ...members, '} var<private> params: Params;'];
}

function problemOf(kernel: UserKernel, message: GPUCompilationMessage): KernelProblem {
  const line = message.lineNum - preamble(kernel).length;
  const text = message.message.trim().replace(/(?<![.?])$/, '.');
  if (line > 0) return { line, column: message.linePos, text };
  const parameter = kernel.parameters[message.lineNum - 2];
  if (parameter) {
    const reserved = `"${parameter.name}" is reserved in WGSL, so a parameter cannot be called that.`;
    return { line: parameter.line, column: 1, text: reserved };
  }
  const declared = kernel.code.split('\n').findIndex((code) => /\bfn\s+pixel\b/.test(code));
  return {
    line: Math.max(declared, 0) + 1,
    column: 1,
    text: 'a kernel must define fn pixel(at: vec2i) -> vec4f.',
  };
}

async function messagesFor(device: GPUDevice, code: string): Promise<GPUCompilationMessage[]> {
  // The scope keeps the user's mistake from counting against the device.
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ code });
  if (!(await device.popErrorScope())) return [];
  return [...(await module.getCompilationInfo()).messages].filter(({ type }) => type === 'error');
}

const results = new WeakMap<Engine, LRUCache<string, GPUCompilationMessage[]>>();

/**
 * Compiles the kernel by itself, and throws a `KernelError` if that fails. One that passes cannot
 * name anything of the engine's, since none of that is there.
 */
export async function compileKernel(engine: Engine, kernel: UserKernel): Promise<void> {
  const code = [...preamble(kernel), kernel.code].join('\n');
  const known = results.get(engine) ?? new LRUCache({ max: RESULTS_KEPT });
  results.set(engine, known);
  const messages = known.get(code) ?? (await engine.run(() => messagesFor(engine.device, code)));
  known.set(code, messages);
  if (messages.length === 0) return;
  throw new KernelError(
    kernel.fileName,
    messages.map((message) => problemOf(kernel, message)),
  );
}
