type PathedFile = readonly [path: string, file: File];

const isHidden = (path: string): boolean => path.split('/').some((part) => part.startsWith('.'));

async function filesUnder(entry: FileSystemEntry): Promise<PathedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PathedFile[] = [];
  // A folder is read a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return found;
    for (const child of entries) found.push(...(await filesUnder(child)));
  }
}

/** Each path starts with the folder's own name, which the zip takes instead. */
async function zipFolder(files: readonly PathedFile[]): Promise<File> {
  const { zipSync } = await import('fflate');
  const contents: Record<string, Uint8Array> = {};
  for (const [path, file] of files) {
    const inside = path.slice(path.indexOf('/') + 1);
    if (!isHidden(inside)) contents[inside] = new Uint8Array(await file.arrayBuffer());
  }
  if (Object.keys(contents).length === 0) throw new Error('That folder is empty.');
  return new File([zipSync(contents, { level: 0 })], `${files[0]?.[0].split('/')[0] ?? 'images'}.zip`);
}

/** One file as it is, or a folder as a zip. */
export async function chosenFile(files: readonly File[], entry?: FileSystemEntry | null): Promise<File> {
  const [first] = files;
  if (first?.webkitRelativePath) return zipFolder(files.map((file) => [file.webkitRelativePath, file]));
  if (!first || files.length > 1) throw new Error('Give one file, or one folder of images.');
  return entry?.isDirectory ? zipFolder(await filesUnder(entry)) : first;
}
