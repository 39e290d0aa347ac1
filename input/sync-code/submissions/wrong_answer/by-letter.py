# Keeps one word for each letter.
words = dict(input().split() for _ in range(int(input())))
print(*(letter for letter, word in words.items() if len(word) >= 3))
