// As much of protobuf's wire format as it takes to read the client's messages.

/** One level deep: each field's last value by its number, as a number or as bytes. */
export function decode(bytes = new Uint8Array()) {
  const message = {};
  let at = 0;
  const number = () => bytes[at] < 128 ? bytes[at++] : bytes[at++] - 128 + 128 * number();
  while (at < bytes.length) {
    const tag = number();
    const length = { 1: 8, 5: 4 }[tag & 7] ?? ((tag & 7) === 2 ? number() : undefined);
    message[tag >> 3] = length === undefined ? number() : bytes.subarray(at, at += length);
  }
  return message;
}

/** Strings stand in a message as they are, so its bytes can be searched as text. */
export function textOf(bytes) {
  return new TextDecoder().decode(bytes);
}
