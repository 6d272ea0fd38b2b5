const ALPHABETS = {
  mixed: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789",
  letters: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
  hex: "0123456789abcdef",
  upper: "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567",
  digits: "123456789",
};

/** Made-up secrets, from a seed, so that no file holds one. */
export function randomText(seed = 1) {
  return (length, alphabet = "mixed") =>
    Array.from({ length }, () => {
      seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
      return ALPHABETS[alphabet][(seed >>> 8) % ALPHABETS[alphabet].length];
    }).join("");
}
