# Counts the islands of a map. Cells of land (#) belong together if they share a side.
rows, columns = map(int, input().split())
land = {(r, c) for r in range(rows) for c, cell in enumerate(input()) if cell == "#"}
islands = 0
while land:
    islands += 1
    shore = [land.pop()]
    while shore:
        r, c = shore.pop()
        found = land & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        land -= found
        shore += found
print(islands)
