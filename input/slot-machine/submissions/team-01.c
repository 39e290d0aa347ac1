#include <stdio.h>

int main(void) {
  int n;
  while (scanf("%d", &n) == 1) {
    int one[26], two[26], wins[26], apart[26][26];
    for (int i = 0; i < n; i++) {
      char s, a, b, w;
      if (scanf(" %c %c %c %c", &s, &a, &b, &w) != 4) return 1;
      one[s - 'A'] = a - 'A';
      two[s - 'A'] = b - 'A';
      wins[s - 'A'] = w == 'w';
    }
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) apart[i][j] = wins[i] != wins[j];
    for (int changed = 1; changed;) {
      changed = 0;
      for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
          if (!apart[i][j] && (apart[one[i]][one[j]] || apart[two[i]][two[j]]))
            apart[i][j] = apart[j][i] = changed = 1;
    }
    for (int i = 0; i < n; i++) {
      int j = 0;
      while (apart[i][j]) j++;
      if (j == i) printf(i ? " %c" : "%c", 'A' + i);
    }
    puts("");
  }
}
