import { InputError } from '../support/errors.js';
import { readSignature, type NamedFile } from './bytes.js';

/** PDF, Word old and new, and the rich text that TextEdit and WordPad save by default. */
const DOCUMENT = /^(?:%PDF|PK\p{Cc}|\xd0\xcf|\{\\rtf)/u;

export async function refuseDocument(file: NamedFile): Promise<void> {
  if (DOCUMENT.test(await readSignature(file)))
    throw new InputError(`${file.name} is a document, not plain text. Save it as text.`);
}
