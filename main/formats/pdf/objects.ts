import type { Sink } from '../common/bytes/sink';

/** The second line tells programs that the file is not text. */
const HEADER = '%PDF-1.7\n%\xe2\xe3\xcf\xd3\n';
const OFFSET_DIGITS = 10;

/** Values are in PDF's own notation already. One that is undefined is left out. */
export type Entries = Readonly<Record<string, string | number | undefined>>;

export function dictionary(entries: Entries): string {
  const given = Object.entries(entries).filter(([, value]) => value !== undefined);
  return `<< ${given.map(([key, value]) => `/${key} ${value}`).join(' ')} >>`;
}

/** PDF has no exponents. */
export function numbers(values: readonly number[]): string {
  return values.map((value) => Number(value.toFixed(5))).join(' ');
}

/** In hexadecimal, so that no text can be taken for syntax. */
export function textString(text: string): string {
  return `<feff${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;
}

/** Writes a PDF's objects as they come, and keeps only where each is. An object goes by its reference. */
export class ObjectWriter {
  readonly #offsets = new Map<string, number>();

  private constructor(private readonly sink: Sink) {}

  static async start(sink: Sink): Promise<ObjectWriter> {
    const writer = new ObjectWriter(sink);
    await writer.#append(HEADER);
    return writer;
  }

  /** For an object that others must name before it is written. */
  reserve(): string {
    const reference = `${this.#offsets.size + 1} 0 R`;
    this.#offsets.set(reference, 0);
    return reference;
  }

  async add(value: string, reference = this.reserve()): Promise<string> {
    await this.#begin(reference, `${value}\nendobj\n`);
    return reference;
  }

  async addStream(
    entries: Entries,
    data: Uint8Array | ((sink: Sink) => Promise<void>),
  ): Promise<string> {
    const [reference, length] = [this.reserve(), this.reserve()];
    await this.#begin(reference, `${dictionary({ ...entries, Length: length })}\nstream\n`);
    const start = this.sink.length;
    await (typeof data === 'function' ? data(this.sink) : this.sink.append(data));
    const bytes = this.sink.length - start;
    await this.#append('\nendstream\nendobj\n');
    await this.add(String(bytes), length);
    return reference;
  }

  /** Whether the table at the end can still say where an object is. */
  get hasRoom(): boolean {
    return this.sink.length < 0.99 * 10 ** OFFSET_DIGITS;
  }

  finish(trailer: Entries): Promise<void> {
    const size = this.#offsets.size + 1;
    const rows = [...this.#offsets.values()].map(
      (offset) => `${String(offset).padStart(OFFSET_DIGITS, '0')} 00000 n \n`,
    );
    return this.#append(
      `xref\n0 ${size}\n0000000000 65535 f \n${rows.join('')}` +
        `trailer\n${dictionary({ Size: size, ...trailer })}\nstartxref\n${this.sink.length}\n%%EOF\n`,
    );
  }

  #begin(reference: string, text: string): Promise<void> {
    this.#offsets.set(reference, this.sink.length);
    return this.#append(`${reference.replace('R', 'obj')}\n${text}`);
  }

  #append(text: string): Promise<void> {
    return this.sink.append(Buffer.from(text, 'latin1'));
  }
}
