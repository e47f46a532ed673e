import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

const CHUNK = Buffer.allocUnsafe(2 ** 20);

/** A stream would take several turns of the event loop for each file, which is most of the time of a large folder. */
export async function* chunksOf(path: string, encoding: BufferEncoding): AsyncGenerator<string> {
  const [file, decoder] = [openSync(path, "r"), new StringDecoder(encoding)];
  try {
    for (let length = readSync(file, CHUNK); length > 0; length = readSync(file, CHUNK))
      yield decoder.write(CHUNK.subarray(0, length));
    yield decoder.end();
  } finally {
    closeSync(file);
  }
}
