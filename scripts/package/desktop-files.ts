import { FILE_TYPES, type FileType } from './file-types';

export function desktopEntry(executable: string): string {
  const mimeTypes = FILE_TYPES.flatMap((type) => [type.mimeType, ...type.otherMimeTypes]);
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
    ...(type.isOwn ? ['<sub-class-of type="application/zip"/>', '<icon name="lozenge"/>'] : []),
    ...type.extensions.map((extension) => `<glob pattern="*.${extension}"/>`),
  ];
  return `  <mime-type type="${type.mimeType}">
    ${lines.join('\n    ')}
  </mime-type>`;
}

export function typeDeclarations(): string {
  const uncommon = FILE_TYPES.filter((type) => type.uncommon);
  return `<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
${uncommon.map(declaration).join('\n')}
</mime-info>
`;
}
