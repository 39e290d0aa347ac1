# Does not compile: a bracket is missing.
rows = [input().split() for _ in range(int(input()))]
print(*(letter for letter, word in rows if len(word) >= 3)
