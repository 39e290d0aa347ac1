package dev.assay.io;

/** Orders names as people count: 2 before 10. */
public final class NaturalOrder {
  private NaturalOrder() {}

  public static int compare(String a, String b) {
    int i = 0;
    int j = 0;
    while (i < a.length() && j < b.length()) {
      int endA = digitsEnd(a, i);
      int endB = digitsEnd(b, j);
      int order;
      if (endA > i && endB > j) {
        order = compareNumbers(a, i, endA, b, j, endB);
        i = endA;
        j = endB;
      } else {
        order = Character.toLowerCase(a.charAt(i++)) - Character.toLowerCase(b.charAt(j++));
      }
      if (order != 0) {
        return order;
      }
    }
    int byRest = (a.length() - i) - (b.length() - j);
    return byRest != 0 ? byRest : a.compareTo(b);
  }

  private static int compareNumbers(String a, int fromA, int endA, String b, int fromB, int endB) {
    for (int place = Math.max(endA - fromA, endB - fromB); place > 0; place--) {
      int order =
          (endA - place < fromA ? '0' : a.charAt(endA - place))
              - (endB - place < fromB ? '0' : b.charAt(endB - place));
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private static int digitsEnd(String text, int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
