// Prints without end: the loop's counter never moves.
#include <cstdio>

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  for (volatile int i = 0; i < n;) std::printf("%c ", 'A' + i);
}
