// Adapts meshoptimizer's decoder to asset/model/gltf/web_codecs.c. See decoders.py.
async function start(library) {
  await library.ready;
  return (mode, filter, count, stride, packed, out) => {
    try {
      library.decodeGltfBuffer(out, count, stride, packed, mode, filter);
      return true;
    } catch {
      return false;
    }
  };
}
