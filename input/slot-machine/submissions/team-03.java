// Runs out of memory: keeps every coin sequence's outcome for 30 coins.
import java.util.*;

public class Minimize {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    while (in.hasNext()) {
      int n = in.nextInt();
      boolean[][] outcomes = new boolean[n][1 << 30];
      System.out.println(outcomes.length);
    }
  }
}
