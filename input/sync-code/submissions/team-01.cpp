#include <cstdio>

int main() {
  static char word[1 << 20];
  int n = 0;
  char letter;
  const char *gap = "";
  if (std::scanf("%d", &n) != 1) return 1;
  while (n-- > 0 && std::scanf(" %c %s", &letter, word) == 2) {
    if (word[1] && word[2]) {
      std::printf("%s%c", gap, letter);
      gap = " ";
    }
  }
  std::puts("");
}
