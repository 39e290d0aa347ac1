/* Too slow on a long word: counts through every word of that length. */
#include <stdio.h>
#include <string.h>

int main(void) {
  static char word[1 << 20];
  int n, printed = 0;
  char letter;
  if (scanf("%d", &n) != 1) return 1;
  while (n-- > 0 && scanf(" %c %s", &letter, word) == 2) {
    size_t bits = strlen(word);
    volatile unsigned long long words = 0;
    while (words < 1ULL << (bits < 34 ? bits : 34)) words++;
    if (words >= 8) printf(printed++ ? " %c" : "%c", letter);
  }
  puts("");
}
