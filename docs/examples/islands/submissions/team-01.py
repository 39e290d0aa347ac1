rows, columns = map(int, input().split())
grid = [list(input()) for _ in range(rows)]


def sink(r, c):
    if 0 <= r < rows and 0 <= c < columns and grid[r][c] == "#":
        grid[r][c] = "."
        for down in (-1, 0, 1):
            for right in (-1, 0, 1):
                sink(r + down, c + right)
        return 1
    return 0


print(sum(sink(r, c) for r in range(rows) for c in range(columns)))
