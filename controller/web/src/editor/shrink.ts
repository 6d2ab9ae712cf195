export interface Shrunk {
  blob: Blob;
  /** Height over width. */
  aspect: number;
}

/** A picture upright and at most `side` pixels long: quick to send, and light work for a Pi. */
export async function shrink(file: Blob, side: number, type: string): Promise<Shrunk> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const scale = Math.min(1, side / Math.max(image.naturalWidth, image.naturalHeight));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(image.naturalWidth * scale));
  canvas.height = Math.max(1, Math.round(image.naturalHeight * scale));
  const context = canvas.getContext("2d")!;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise<Blob | null>((done) => canvas.toBlob(done, type, 0.9));
  if (!blob) throw new Error("The picture could not be encoded.");
  return { blob, aspect: canvas.height / canvas.width };
}
