package dev.assay.store;

/** Something that was read is not what was stored. */
final class Mismatch extends RuntimeException {
  Mismatch(String what) {
    super(what + " does not match its checksum");
  }
}
