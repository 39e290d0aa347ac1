# Wrong: stops refining after two rounds.
import sys

words = iter(sys.stdin.read().split())
for count in words:
    rows = [[next(words) for _ in range(4)] for _ in range(int(count))]
    group = {state: outcome for state, _, _, outcome in rows}
    for _ in range(2):
        group = {state: (group[state], group[one], group[two]) for state, one, two, _ in rows}
    print(*(s for s in group if s == min(t for t in group if group[t] == group[s])))
