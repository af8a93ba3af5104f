/** Accumulates a 128-bit content key. It guards against accident, not against an adversary. */
export class Hasher {
  #a = 0x6a09e667;
  #b = 0x3c6ef372;
  #c = 0x510e527f;
  #d = 0x1f83d9ab;

  #add(word: number): void {
    const a = Math.imul(this.#a ^ word, 0x9e3779b1);
    const b = Math.imul(this.#b + word, 0x85ebca77);
    const c = Math.imul(this.#c ^ word, 0xc2b2ae3d);
    const d = Math.imul(this.#d + word, 0x27d4eb2f);
    this.#a = (a ^ (a >>> 15)) + this.#d;
    this.#d = (d ^ (d >>> 16)) + this.#c;
    this.#c = (c ^ (c >>> 13)) + this.#b;
    this.#b = (b ^ (b >>> 14)) + (a >>> 3);
    this.#a |= 0;
    this.#b |= 0;
    this.#c |= 0;
    this.#d |= 0;
  }

  text(text: string): this {
    this.#add(text.length);
    for (let index = 0; index < text.length; index++) this.#add(text.charCodeAt(index));
    return this;
  }

  words(values: Float32Array | Int32Array): this {
    this.#add(values.length);
    for (const word of new Int32Array(values.buffer, values.byteOffset, values.length)) {
      this.#add(word);
    }
    return this;
  }

  digest(): string {
    for (let round = 0; round < 4; round++) this.#add(round);
    return [this.#a, this.#b, this.#c, this.#d].map((lane) => (lane >>> 0).toString(36)).join('.');
  }
}
