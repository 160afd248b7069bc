import pytest
import truel


class Kayles(truel.Game):
    def options(self, rows, player):
        return {
            f"{taken} at {left} in row {index}": (*rows[:index], left, row - taken - left, *rows[index + 1 :])
            for index, row in enumerate(rows)
            for taken in (1, 2)
            for left in range(row - taken + 1)
        }

    def key(self, rows):
        return tuple(sorted(row for row in rows if row))

    def split(self, rows):
        return [(row,) for row in rows if row]


class Steps(truel.Game):
    def __init__(self, step):
        self.step = step

    def options(self, position, player):
        yield from self.step(position)


@pytest.mark.parametrize("question", [{}, {"coalition": [1, 3]}, {"alliances": "reversed", "ending": "normal"}])
def test_a_game_in_python_agrees_with_the_catalogue(question):
    question = {"ending": "elimination", **question}
    ours, theirs = truel.solve(Kayles(), (4, 3), **question), truel.solve("kayles", (4, 3), **question)
    assert (ours.winner, ours.wins) == (theirs.winner, theirs.wins)


def test_every_verb_takes_it():
    assert truel.value(Kayles(), (27, 5), versus="*12").relation == "="
    assert (
        truel.classify(Kayles(), (5,)).forced_winner == truel.classify("kayles", 5, ending="elimination").forced_winner
    )
    assert "1 at 0 in row 0" in truel.draw(Kayles(), (2,), depth=1).svg()
    assert sum(truel.solve(Kayles(), (3,), random=[1]).probabilities) == 1


def test_an_exception_comes_out_unchanged():
    with pytest.raises(ZeroDivisionError):
        truel.solve(Steps(lambda heap: [heap - heap // heap]), 3)


@pytest.mark.parametrize("verb", [truel.solve, truel.value, truel.classify])
def test_a_cycle_is_shown(verb):
    with pytest.raises(truel.InputError, match="3 -> 1 -> 2 -> 3"):
        verb(Steps(lambda place: [place % 3 + 1]), 0)


def test_endless_play_meets_the_time_limit():
    with pytest.raises(truel.UnknownError):
        truel.value(Steps(lambda place: [place + 1]), 0, time_limit=0.2)
