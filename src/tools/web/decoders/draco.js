// Adapts Draco's decoder to asset/model/gltf/web_codecs.c. See decoders.py.
async function start(library, wasmBinary) {
  const draco = await library({ wasmBinary });
  const decoder = new draco.Decoder();
  const arrayTypes = new Map([
    [draco.DT_INT8, Int8Array],
    [draco.DT_UINT8, Uint8Array],
    [draco.DT_INT16, Int16Array],
    [draco.DT_UINT16, Uint16Array],
    [draco.DT_UINT32, Uint32Array],
  ]);

  // Lets `fill` write to Draco's memory, and gives a copy. Null if it fails.
  function receive(ArrayType, count, fill) {
    const size = count * ArrayType.BYTES_PER_ELEMENT;
    const address = draco._malloc(size + 1);
    const isFilled = address !== 0 && fill(size, address);
    const values = isFilled ? new ArrayType(draco.HEAPU8.buffer, address, count).slice() : null;
    draco._free(address);
    return values;
  }

  function readFloats(mesh, id, isNormalized, width, out) {
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    if (draco.getPointer(attribute) === 0) return false;
    const type = arrayTypes.has(attribute.data_type()) ? attribute.data_type() : draco.DT_FLOAT32;
    const ArrayType = arrayTypes.get(type) ?? Float32Array;
    const given = attribute.num_components();
    const count = mesh.num_points();
    const values = receive(ArrayType, count * given, (size, address) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, size, address),
    );
    const isSigned = type === draco.DT_INT8 || type === draco.DT_INT16;
    const largest = 2 ** (8 * ArrayType.BYTES_PER_ELEMENT - isSigned) - 1;
    const divisor = isNormalized && ArrayType !== Float32Array ? largest : 1;
    for (let vertex = 0; values && vertex < count; vertex++)
      for (let i = 0; i < width; i++)
        out[vertex * width + i] = i < given ? values[vertex * given + i] / divisor : 1;
    return values !== null;
  }

  function decode(bytes) {
    const mesh = new draco.Mesh();
    if (!decoder.DecodeArrayToMesh(bytes, bytes.length, mesh).ok()) {
      draco.destroy(mesh);
      return null;
    }
    const indices = receive(Uint32Array, 3 * mesh.num_faces(), (size, address) =>
      decoder.GetTrianglesUInt32Array(mesh, size, address),
    );
    return {
      vertexCount: mesh.num_points(),
      triangleCount: indices.length / 3,
      readIndices: (out) => out.set(indices),
      readFloats: (...parameters) => readFloats(mesh, ...parameters),
      free: () => draco.destroy(mesh),
    };
  }

  return (bytes) => {
    try {
      return decode(bytes);
    } catch {
      return null; // damaged data can ask for more memory than there is
    }
  };
}
