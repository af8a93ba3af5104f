import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import type { Rect, Size } from '@shared/base/geometry/rect';
import { piecesOf, type ByteSource } from '../common/bytes/byte-source';
import { damaged, DecodeError } from '../common/bytes/decode-error';

/** The one picture that is all there is on a page. */
export interface PagePicture extends Size {
  /** Its size on the page, in points. */
  readonly shown: Size;
  readonly bitsPerPixel: number;
  /** PDFium's number for its kind of colour space. */
  readonly space: number;
  readonly icc: Uint8Array;
  readonly filter: string;
}

const LOCKED = [4, 5];
const IMAGE_OBJECT = 3;
const WHITE = 0xffffffff;
const [WITH_ANNOTATIONS, RED_FIRST] = [0x01, 0x10];
const SCRATCH_BYTES = 64;
/** In pixels. A picture that overshot the page by a rounding error would be resampled. */
const INSET = 0.02;

let compiled: Promise<WebAssembly.Module> | undefined;

async function instantiate(): Promise<WrappedPdfiumModule> {
  const path = createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm');
  const code = await (compiled ??= readFile(path).then((bytes) => WebAssembly.compile(bytes)));
  const library = await init({
    printErr: () => undefined,
    instantiateWasm(imports, receive) {
      const instance = new WebAssembly.Instance(code, imports);
      receive(instance);
      return instance.exports;
    },
  });
  library.PDFiumExt_Init();
  return library;
}

/**
 * A PDF in a PDFium of its own, which runs no scripts and sees no files. WebAssembly never gives
 * memory back, so all of it goes with this object, and nothing needs closing.
 */
export class PdfDocument {
  readonly #document: number;
  readonly #scratch: number;
  /** What is typed into a form is drawn only by way of this. */
  #form: number | undefined;

  private constructor(
    private readonly api: WrappedPdfiumModule,
    source: ByteSource,
  ) {
    const start = this.#allocate(source.size);
    let at = start;
    for (const piece of piecesOf(source)) {
      api.pdfium.HEAPU8.set(piece, at);
      at += piece.length;
    }
    this.#scratch = this.#allocate(SCRATCH_BYTES);
    this.#document = api.FPDF_LoadMemDocument(start, source.size, '');
    if (this.#document) return;
    if (!LOCKED.includes(api.FPDF_GetLastError())) throw damaged('its pages cannot be found');
    throw new DecodeError('it is encrypted, and needs a password');
  }

  static async open(source: ByteSource): Promise<PdfDocument> {
    return new PdfDocument(await instantiate(), source);
  }

  get pages(): number {
    return this.api.FPDF_GetPageCount(this.#document);
  }

  /** Its index was wrong, so its objects had to be searched for. */
  get repaired(): boolean {
    return !this.api.FPDF_DocumentHasValidCrossReferenceTable(this.#document);
  }

  /** Bookmarks or attached files. */
  get hasExtras(): boolean {
    const { api } = this;
    const bookmark = api.FPDFBookmark_GetFirstChild(this.#document, 0);
    return bookmark !== 0 || api.FPDFDoc_GetAttachmentCount(this.#document) > 0;
  }

  text(key: string): string {
    const bytes = this.#filled((to, room) =>
      this.api.FPDF_GetMetaText(this.#document, key, to, room),
    );
    return bytes.toString('utf16le').replace(/\0$/, '');
  }

  /** In points, as it is shown. */
  sizeOf(index: number): Size {
    if (!this.api.FPDF_GetPageSizeByIndexF(this.#document, index, this.#scratch))
      throw damaged(`page ${index + 1} is missing`);
    return { width: this.#number(0, 'float'), height: this.#number(1, 'float') };
  }

  contentOf(index: number): PagePicture | 'blank' | 'more' {
    const { api } = this;
    return this.#withPage(index, (page) => {
      const objects = api.FPDFPage_CountObjects(page);
      if (objects > 1 || api.FPDFPage_GetAnnotCount(page) > 0) return 'more';
      if (objects === 0) return 'blank';
      const object = api.FPDFPage_GetObject(page, 0);
      return api.FPDFPageObj_GetType(object) === IMAGE_OBJECT
        ? this.#picture(page, object)
        : 'more';
    });
  }

  /** RGBA of whole rows of the page, on white, when all of it has the size `whole`. */
  render(index: number, whole: Size, { y, width, height }: Rect): Uint8Array {
    const { api } = this;
    const points = this.sizeOf(index);
    const [across, down] = [whole.width - 2 * INSET, whole.height - 2 * INSET];
    const matrix = [across / points.width, 0, 0, down / points.height, INSET, INSET - y];
    const clip = [0, 0, width, height];
    return this.#withPage(index, (page) => {
      const bitmap = api.FPDFBitmap_Create(width, height, 1);
      if (!bitmap) throw tooComplex();
      api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
      for (const [place, value] of [...matrix, ...clip].entries())
        api.pdfium.setValue(this.#scratch + 4 * place, value, 'float');
      const flags = WITH_ANNOTATIONS | RED_FIRST;
      const clipAt = this.#scratch + 4 * matrix.length;
      api.FPDF_RenderPageBitmapWithMatrix(bitmap, page, this.#scratch, clipAt, flags);
      const form = (this.#form ??= api.PDFiumExt_InitFormFillEnvironment(
        this.#document,
        api.PDFiumExt_OpenFormFillInfo(),
      ));
      api.FORM_OnAfterLoadPage(page, form);
      api.FPDF_FFLDraw(form, bitmap, page, 0, -y, whole.width, whole.height, 0, flags);
      api.FORM_OnBeforeClosePage(page, form);
      const start = api.FPDFBitmap_GetBuffer(bitmap);
      const pixels = api.pdfium.HEAPU8.slice(start, start + width * height * 4);
      api.FPDFBitmap_Destroy(bitmap);
      return pixels;
    });
  }

  #picture(page: number, image: number): PagePicture {
    const { api } = this;
    api.FPDFPageObj_GetMatrix(image, this.#scratch);
    const length = (axis: number): number =>
      Math.hypot(this.#number(2 * axis, 'float'), this.#number(2 * axis + 1, 'float'));
    const shown = { width: length(0), height: length(1) };
    api.FPDFImageObj_GetImageMetadata(image, page, this.#scratch);
    const [width = 0, height = 0, bitsPerPixel = 0, space = 0] = [0, 1, 4, 5].map((place) =>
      this.#number(place, 'i32'),
    );
    const last = api.FPDFImageObj_GetImageFilterCount(image) - 1;
    const filter = this.#filled((to, room) =>
      api.FPDFImageObj_GetImageFilter(image, last, to, room),
    );
    const icc = this.#filled((to, room) =>
      api.FPDFImageObj_GetIccProfileDataDecoded(image, page, to, room, this.#scratch)
        ? this.#number(0, 'i32')
        : 0,
    );
    return { width, height, shown, bitsPerPixel, space, icc, filter: filter.toString('latin1') };
  }

  #withPage<Result>(index: number, use: (page: number) => Result): Result {
    try {
      const page = this.api.FPDF_LoadPage(this.#document, index);
      if (!page) throw damaged(`page ${index + 1} cannot be read`);
      const result = use(page);
      this.api.FPDF_ClosePage(page);
      return result;
    } catch (error) {
      throw error instanceof WebAssembly.RuntimeError ? tooComplex() : error;
    }
  }

  /** PDFium says how much room it needs when it is given none. */
  #filled(fill: (to: number, room: number) => number): Buffer {
    const length = fill(0, 0);
    const start = this.#allocate(length + 1);
    fill(start, length);
    const bytes = Buffer.from(this.api.pdfium.HEAPU8.subarray(start, start + length));
    this.api.pdfium.wasmExports.free(start);
    return bytes;
  }

  #number(place: number, type: 'float' | 'i32'): number {
    return this.api.pdfium.getValue(this.#scratch + 4 * place, type);
  }

  #allocate(bytes: number): number {
    const start = this.api.pdfium.wasmExports.malloc(bytes);
    if (!start) throw tooComplex();
    return start;
  }
}

function tooComplex(): DecodeError {
  return new DecodeError('a page needs more memory than there is for a PDF', 'too-large');
}
