"""Domineering, written as a game of your own."""

import truel


class Domineering(truel.Game):
    def options(self, position: frozenset[tuple[int, int]], player: int) -> list[frozenset[tuple[int, int]]]:
        down, across = (1, 0) if player == 1 else (0, 1)
        dominoes = [{(row, column), (row + down, column + across)} for row, column in position]
        return [position - domino for domino in dominoes if domino <= position]


board = frozenset((row, column) for row in range(3) for column in range(4))
print(truel.value(Domineering(), board).form)
print(truel.solve(Domineering(), board, players=2, first=1).winner)
