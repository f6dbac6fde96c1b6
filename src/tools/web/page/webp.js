// Decodes WebP pictures with the browser's own decoder, for asset/image/webp.c.

let gl; // a 2D canvas would lose the colours of transparent pixels

// Tukor turns the picture upright itself, which some browsers would do as well.
function hideExif(bytes) {
  const view = new DataView(bytes.buffer);
  for (let at = 12; at + 8 <= bytes.length; ) {
    const name = String.fromCharCode(...bytes.subarray(at, at + 4));
    if (name === "EXIF") bytes[at] = "X".charCodeAt(0);
    const size = view.getUint32(at + 4, true);
    at += 8 + size + (size % 2);
  }
}

function readPixels(bitmap) {
  if (!gl || gl.isContextLost()) gl = document.createElement("canvas").getContext("webgl2");
  const { width, height } = bitmap;
  const rgba = new Uint8Array(4 * width * height);
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const isReadable = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
  if (isReadable) gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  bitmap.close();
  return isReadable ? { width, height, rgba } : { width: -1 };
}

// Gives a job whose width is 0 until it has the pixels, and -1 if it has failed.
export function decodeWebp(bytes) {
  const job = { width: 0 };
  hideExif(bytes);
  const options = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
  createImageBitmap(new Blob([bytes], { type: "image/webp" }), options)
    .then((bitmap) => Object.assign(job, readPixels(bitmap)))
    .catch(() => (job.width = -1));
  return job;
}
