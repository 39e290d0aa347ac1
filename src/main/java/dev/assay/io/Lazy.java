package dev.assay.io;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that the first caller works out while any others wait. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> source;
  private @Nullable T value;

  public Lazy(Supplier<T> source) {
    this.source = source;
  }

  @Override
  public synchronized T get() {
    if (value == null) {
      value = source.get();
    }
    return value;
  }
}
