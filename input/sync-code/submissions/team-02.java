// Crashes on a word that does not fit in a long.
import java.io.*;
import java.util.*;

public class Codes {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    StringJoiner letters = new StringJoiner(" ");
    for (int n = Integer.parseInt(in.readLine()); n > 0; n--) {
      String[] row = in.readLine().split(" ");
      if (Long.parseLong("1" + row[1], 2) >= 8) letters.add(row[0]);
    }
    System.out.println(letters);
  }
}
