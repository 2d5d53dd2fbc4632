// Files to and from the user's own machine.

export function download(name: string, content: string | ArrayBufferView): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** Opens the browser's file dialog. Nothing is returned if the user cancels. */
export function pickFile(): Promise<File | undefined> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });
}

export const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());
