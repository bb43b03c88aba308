import type { ComponentProps, ReactNode } from 'react';
import { Select, type Choice } from '../../ui/fields';

const ENCODINGS: readonly Choice[] = [
  ['', 'Automatic: UTF-8, UTF-16 or Windows-1252'],
  ['utf-8', 'UTF-8'],
  ['utf-16le', 'UTF-16, little-endian'],
  ['utf-16be', 'UTF-16, big-endian'],
  ['windows-1252', 'Western European (Windows-1252)'],
  ['macintosh', 'Western European (Mac)'],
  ['windows-1250', 'Central European (Windows-1250)'],
  ['windows-1251', 'Cyrillic (Windows-1251)'],
  ['windows-1253', 'Greek (Windows-1253)'],
  ['windows-1254', 'Turkish (Windows-1254)'],
  ['windows-1255', 'Hebrew (Windows-1255)'],
  ['windows-1256', 'Arabic (Windows-1256)'],
  ['windows-1257', 'Baltic (Windows-1257)'],
  ['windows-1258', 'Vietnamese (Windows-1258)'],
  ['windows-874', 'Thai (Windows-874)'],
  ['gb18030', 'Chinese, simplified (GB 18030)'],
  ['big5', 'Chinese, traditional (Big5)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['euc-kr', 'Korean (EUC-KR)'],
];

export function EncodingSelect(props: ComponentProps<'select'>): ReactNode {
  return (
    <div className="max-w-sm">
      <Select
        label="Encoding"
        hint="Change it if the file's letters look wrong."
        choices={ENCODINGS}
        {...props}
      />
    </div>
  );
}
