// Makes one bank of a file. It posts the share that is done as it goes, and then the bytes or an error.

self.onmessage = async ({ data: { order, file } }) => {
  try {
    const program = await import(new URL("./maker.js", import.meta.url).href);
    await program.default();
    /** @type {Uint8Array} */
    const bytes = program.make_from(order, file, (/** @type {number} */ share) => self.postMessage(share));
    self.postMessage(bytes, [bytes.buffer]);
  } catch (error) {
    self.postMessage(error);
  }
};
