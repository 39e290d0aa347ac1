# Never looks at the 2-euro coin.
import sys

words = iter(sys.stdin.read().split())
for count in words:
    rows = [[next(words) for _ in range(4)] for _ in range(int(count))]
    group = {state: outcome for state, _, _, outcome in rows}
    for _ in rows:
        first = {}
        group = {s: first.setdefault((group[s], group[one]), s) for s, one, _, _ in rows}
    print(*sorted(set(group.values())))
