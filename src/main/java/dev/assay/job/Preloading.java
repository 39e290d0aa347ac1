package dev.assay.job;

import dev.assay.judge.CodeVersion;
import org.springframework.core.convert.support.DefaultConversionService;

/** Sets up what is slow the first time on a second core, while the first reads the command line. */
public final class Preloading {
  private Preloading() {}

  public static void start() {
    Thread thread =
        new Thread("preloading") {
          @Override
          public void run() {
            preload();
          }
        };
    thread.setDaemon(true);
    thread.start();
  }

  private static void preload() {
    CodeVersion.fingerprint();
    DefaultConversionService.getSharedInstance();
  }
}
