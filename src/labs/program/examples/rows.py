"""Two boards. Only one has three rows."""

shared = [[0] * 3] * 3
shared[0][0] = 7
print(shared)

board = []
for row in range(3):
    board.append([0] * 3)
board[0][0] = 7
print(board)
