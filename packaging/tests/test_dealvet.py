"""The wheel. It runs where that is installed, with its dealvet on the PATH."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import dealvet

GAMES = [
    "freecell",
    "klondike --draw 3",
    "spider --suits 2",
    "pyramid --passes 3 --win pyramid",
    "tripeaks",
    "golf --ranks plain",
]


def run(*words, **options):
    return subprocess.run(words, capture_output=True, encoding="utf-8", timeout=60, **options)


def rules(flags):
    return json.loads(run("dealvet", "game", *flags.split(), check=True).stdout)


def is_won(game, board):
    return dealvet.hint(game=game, board=board, budget=1).get("move", "lost") is None


def played_by(game):
    """The engine, standing in for somebody's game."""
    return {
        "deal": lambda seed: dealvet.deal(game=game, seed=seed),
        "play": lambda board, move: dealvet.play(game=game, board=board, move=move)["board"],
        "is_won": lambda board: is_won(game, board),
        "moves": lambda board: dealvet.moves(game=game, board=board)["moves"],
    }


class Engine(unittest.TestCase):
    def test_a_hints_line_wins_an_easy_deal_of_each_family(self):
        for game in map(rules, GAMES):
            with self.subTest(game["name"]):
                seed = dealvet.next(game=game, seed=1, tier="easy")["seed"]
                board = dealvet.deal(game=game, seed=seed)
                self.assertEqual(dealvet.stuck(game=game, board=board), {"stuck": False})
                fair = dealvet.hint(game=game, board=board, peek=False)
                self.assertEqual(list(fair), ["move"])
                legal = dealvet.moves(game=game, board=board)["moves"]
                self.assertTrue(any(fair["move"].items() <= move.items() for move in legal))
                hint = dealvet.hint(game=game, board=board)
                for move in [hint["move"], *hint["line"]]:
                    board = dealvet.play(game=game, board=board, move=move)["board"]
                self.assertTrue(is_won(game, board))

    def test_a_bad_request_raises_its_cause(self):
        with self.assertRaisesRegex(dealvet.Error, "did you mean freecell"):
            dealvet.deal(game="frecell", seed=1)
        with self.assertRaisesRegex(TypeError, "set"):
            dealvet.moves(board={"columns": set()})

    def test_moves_are_the_callers_own(self):
        first = dealvet.moves(seed=1)["moves"][0]
        self.assertEqual(first, {"card": "4H", "from": "1", "to": "5", "count": 1})
        first.clear()
        self.assertEqual(dealvet.moves(seed=1)["moves"][0]["card"], "4H")

    def test_a_key_that_is_none_is_left_out(self):
        self.assertEqual(dealvet.deal(seed=1, dealer=None), dealvet.deal(seed=1))


class CheckRules(unittest.TestCase):
    def test_each_family_passes_in_its_own_game(self):
        for game in map(rules, GAMES):
            with self.subTest(game["name"]):
                self.assertEqual(
                    dealvet.check_rules(game=game, wins=2, **played_by(game))["wins"], 2
                )

    def test_other_rules_fail_at_a_named_move(self):
        for listed, played, cause in [
            ("klondike --draw 3", "klondike --draw 2", '"from": "s"'),
            ("klondike --draw 1", "klondike --draw 1 --passes 10", '"to": "s"'),
            ("klondike --draw 3 --take-back", "klondike --draw 3", '"from": "h"'),
            ("freecell --runs free", "freecell --runs doubling", '"count": [2-9]'),
            ("freecell", "freecell --take-back", "your game then allows"),
        ]:
            with self.subTest(played), self.assertRaisesRegex(dealvet.Error, f"at move .*{cause}"):
                dealvet.check_rules(game=rules(listed), **played_by(rules(played)))

    def test_a_check_that_replays_nothing_fails(self):
        with self.assertRaisesRegex(dealvet.Error, "none of the seeds"):
            dealvet.check_rules(game="freecell", seeds=[], **played_by("freecell"))


class Dealer(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def dealer(self, source, *words, seeds="1\n"):
        (self.folder / "game.py").write_text(source)
        return run(sys.executable, "-m", "dealvet.dealer", *words, input=seeds, cwd=self.folder)

    def test_a_seed_is_a_number_or_text_and_the_game_may_print(self):
        seeds = [0, 2**64, "007", "2027-01-04-2", "é ♠"]
        source = "print('loaded')\ndef new_game(seed):\n  print('dealing')\n  return [seed]"
        for name in ["game", "game.py", str(self.folder / "game.py")]:
            said = self.dealer(source, name, "new_game", seeds="\r\n".join(map(str, seeds)))
            self.assertEqual([json.loads(line)[0] for line in said.stdout.splitlines()], seeds)

    def test_the_last_line_of_an_error_names_its_cause(self):
        for source, cause in [
            ("def shuffle(): ...", "no function called deal"),
            ("def deal(seed): ...", "returned nothing"),
            ("def deal(seed): raise ValueError('no deck')", "no deck"),
        ]:
            said = self.dealer(source, "game.py")
            self.assertNotEqual(said.returncode, 0)
            self.assertIn(cause, said.stderr.splitlines()[-1])

    def test_a_plain_function_makes_a_calendar(self):
        source = """
import random
def deal(seed):
    deck = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
    random.Random(seed).shuffle(deck)
    return {"columns": [deck[first::8] for first in range(8)]}
"""
        (self.folder / "game.py").write_text(source)
        dealer = ["--deal-with", f'"{sys.executable}" -m dealvet.dealer game.py']
        week = "--game freecell --from 2027-01-01 --days 7 --week any".split()
        run("dealvet", "calendar", *week, *dealer, cwd=self.folder, check=True)
        run("dealvet", "export", "calendar.json", "--out", "daily.py", cwd=self.folder, check=True)
        same = "import daily, game; seed = daily.seed_for('2027-01-07')\n"
        same += "assert daily.deal(seed)['columns'] == game.deal(seed)['columns']"
        run(sys.executable, "-c", same, cwd=self.folder, check=True)


if __name__ == "__main__":
    unittest.main()
