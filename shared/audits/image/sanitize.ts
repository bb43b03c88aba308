import { InputError, messageOf } from '../../support/errors.js';

export const MAX_IMAGE_BYTES = 25 * 1024 * 1024;
const MAX_PIXELS = 64_000_000;

/** At this size even a PNG of noise is within every provider's limit. */
const LONGEST_SIDE = 1024;
const THUMBNAIL_SIDE = 128;

/** JPEG, PNG, GIF, WebP, TIFF and AVIF. Nothing else reaches a decoder, least of all SVG, which is a program. */
const SIGNATURES = /^(?:ffd8ff|89504e47|47494638|52494646.{8}57454250|49492a00|4d4d002a|.{8}66747970)/;

export interface CleanImage {
  readonly bytes: Buffer;
  readonly mediaType: 'image/png' | 'image/jpeg';
  /** A data URL, for reports. */
  readonly thumbnail: string;
}

/** Decodes by content, turns the image upright, shrinks it and drops all metadata. Throws `InputError`. */
export async function sanitize(content: Buffer): Promise<CleanImage> {
  if (content.length === 0) throw new InputError('it is empty');
  if (content.length > MAX_IMAGE_BYTES) throw tooManyBytes();
  if (!SIGNATURES.test(content.toString('hex', 0, 12))) {
    throw new InputError('it is not a JPEG, PNG, WebP, GIF, TIFF or AVIF image');
  }
  const { default: sharp } = await import('sharp');
  const within = { fit: 'inside', withoutEnlargement: true } as const;
  const lossless = content[0] === 0x89;
  try {
    const upright = sharp(content, { limitInputPixels: MAX_PIXELS, failOn: 'error', autoOrient: true })
      .resize(LONGEST_SIDE, LONGEST_SIDE, within)
      .flatten({ background: 'white' });
    const bytes = await (lossless ? upright.png() : upright.jpeg({ quality: 90 })).toBuffer();
    const small = await sharp(bytes)
      .resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE, within)
      .webp({ quality: 60, effort: 1 })
      .toBuffer();
    const thumbnail = `data:image/webp;base64,${small.toString('base64')}`;
    return { bytes, mediaType: lossless ? 'image/png' : 'image/jpeg', thumbnail };
  } catch (error) {
    throw new InputError(causeOf(messageOf(error), content), { cause: error });
  }
}

export const tooManyBytes = (): InputError =>
  new InputError(`it is larger than ${MAX_IMAGE_BYTES / 2 ** 20} MiB`);

function causeOf(message: string, content: Buffer): string {
  if (message.includes('pixel limit')) return `it has more than ${MAX_PIXELS / 1e6} million pixels`;
  const isHeic = content.toString('latin1', 4, 11) === 'ftyphei';
  return isHeic
    ? 'it is HEIC, which cannot be decoded here. Save it as JPEG'
    : 'it is damaged, and cannot be decoded';
}
