// What tlc uses and Deno 1.41 lacks. Only the test's binary gets this, and its locks are never contended.
Deno.FsFile.prototype.tryLockSync = function (exclusive) {
  this.lockSync(exclusive);
  return true;
};
Deno.FsFile.prototype.tryLock = async function (exclusive) {
  await this.lock(exclusive);
  return true;
};
URL.parse = (text) => URL.canParse(text) ? new URL(text) : null;
Promise.try = (run) => new Promise((resolve) => resolve(run()));
Uint8Array.prototype.toHex = function () {
  return Array.from(this, (byte) => byte.toString(16).padStart(2, "0")).join("");
};
Uint8Array.prototype.toBase64 = function () {
  return btoa(String.fromCharCode(...this));
};
