import { ApiError, post, request, unreachable } from './client';

const KEEP_LINK_MS = 60_000;

export function save(content: Blob, name: string): void {
  // As a page, the file would run with the console's own origin.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_LINK_MS);
}

export async function download(address: string, name: string): Promise<void> {
  save(await (await request('GET', address)).blob(), name);
}

/** Resolves to the upload's id. */
export async function upload(file: File, onProgress: (share: number) => void): Promise<string> {
  if (file.size === 0) throw new Error(`${file.name} is empty.`);
  const { id, url } = await post<{ id: string; url: string }>('/v1/uploads', {
    name: file.name,
    bytes: file.size,
  });
  // The console's own origin passes this path on to wherever uploads are stored.
  const { pathname, search } = new URL(url);
  // Only XMLHttpRequest reports an upload's progress in every browser.
  const sending = new XMLHttpRequest();
  await new Promise((resolve, reject) => {
    sending.upload.onprogress = ({ loaded }) => onProgress(loaded / file.size);
    sending.onload = resolve;
    sending.onerror = () => reject(unreachable());
    sending.open('PUT', pathname + search);
    sending.send(file);
  });
  if (sending.status >= 300)
    throw new ApiError(sending.status, `The upload failed (${sending.status}). Try again.`);
  return id;
}
