package dev.assay.problems;

import java.util.List;
import java.util.Random;

/**
 * Makes a built-in problem's cases, and smaller versions of them. Cases are text in strict form.
 */
public interface CaseMaker {
  /** The largest count that a case may have. */
  int largest();

  /** How many families of cases there are; each aims at another kind of bug. */
  int families();

  /** A valid case of a family, with about the given count. */
  String make(int family, int size, Random random);

  /** Simpler cases, the boldest first. Some may be invalid, but no chain of them is endless. */
  List<String> simpler(String oneCase);

  /**
   * The case with a given number in the set that a seed stands for. Families take turns, and so do
   * the smallest size, the largest, small ones and any.
   */
  default String make(long seed, long number) {
    // Random's algorithm is fixed by its specification, but neighbouring seeds need mixing first.
    long mixed = (seed * 0x9E3779B97F4A7C15L + number + 1) * 0xBF58476D1CE4E5B9L;
    Random random = new Random(((mixed ^ (mixed >>> 31)) * 0x94D049BB133111EBL) >>> 16);
    long round = number / families();
    int size =
        round == 1
            ? 1
            : round % 8 == 2 ? largest() : 2 + random.nextInt(round % 2 == 0 ? 7 : largest() - 1);
    return make((int) (number % families()), size, random);
  }
}
