import { FILE_TYPES, OTHER_MIME_TYPES, PROJECT_TYPE, UNCOMMON_TYPES } from './file-types';
import type { FileType } from './file-types';

export function desktopEntry(executable: string): string {
  const mimeTypes = [...FILE_TYPES.map(({ mimeType }) => mimeType), ...OTHER_MIME_TYPES];
  return `[Desktop Entry]
Type=Application
Name=Lozenge
GenericName=Image Editor
Comment=Edit one picture or a whole folder
Exec=${executable} %F
Icon=lozenge
Terminal=false
StartupWMClass=lozenge
Categories=Graphics;2DGraphics;RasterGraphics;Photography;
Keywords=photo;picture;batch;convert;resize;
MimeType=${mimeTypes.join(';')};
`;
}

function declaration(type: FileType): string {
  const lines = [
    `<comment>${type.title}</comment>`,
    ...(type === PROJECT_TYPE
      ? ['<sub-class-of type="application/zip"/>', '<icon name="lozenge"/>']
      : []),
    ...type.extensions.map((extension) => `<glob pattern="*.${extension}"/>`),
  ];
  return `  <mime-type type="${type.mimeType}">
    ${lines.join('\n    ')}
  </mime-type>`;
}

export function typeDeclarations(): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
${UNCOMMON_TYPES.map(declaration).join('\n')}
</mime-info>
`;
}
