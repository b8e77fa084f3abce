"""One try at a timed drill. It plays as a game does, but opens no cell that is not proved."""

from dataclasses import replace

from qtmines.core.clicks import ClickCounter
from qtmines.core.game import Game, Intent
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.core.record import Move
from qtmines.core.rules import Rules
from qtmines.play.attempt import Attempt
from qtmines.solver.coach.pace.drills import Drill, Goal
from qtmines.solver.logic.probability import solve
from qtmines.solver.proofs.prove import prove
from qtmines.wording import pace_drills as words
from qtmines.wording.explanation import Explanation
from qtmines.wording.proofs import explain_hint


class DrillAttempt(Attempt):
    takes_chords = True

    def __init__(self, drill: Drill, settings: Rules) -> None:
        """The player's present `settings` say what a click does."""
        record, self.drill = drill.record, drill
        rules = replace(record.rules, click_chord=settings.click_chord, question_marks=False)
        self.game = Game(replace(record, rules=rules, moves=list(record.moves)))
        super().__init__(self.game.position())
        self.ticked = drill.targets if drill.goal.shows_targets else frozenset()
        self._counter = ClickCounter()
        self._posed, self._safe = self.shown, drill.targets

    @property
    def clicks(self) -> int:
        return self._counter.clicks.total

    @property
    def left(self) -> frozenset[Cell]:
        return frozenset(cell for cell in self.drill.targets if self.game.cells[cell] >= COVERED)

    def answer(self, intent: Intent, cell: Cell) -> tuple[bool, Explanation] | None:
        game, drill = self.game, self.drill
        action = game.action_for(intent, cell)
        opens = frozenset(game.targets(action, cell))
        if drill.goal is Goal.SAFEST_CELL and opens:
            return self._judge_guess(opens)
        if not opens <= self._safe:
            odds = solve(self.shown)
            self._safe |= odds.safe
            if unproved := opens - self._safe:
                return False, words.refusal(unproved, unproved & odds.mined)
        changed = game.play(Move(game.record.time_ms, action, cell))
        self._counter.add(action, bool(changed))
        if not changed:
            return None
        self.shown = game.position()
        self.solved = not self.left if drill.goal.shows_targets else self.left != drill.targets
        if self.solved and drill.line and self.clicks > len(drill.line):
            self.shown = self._posed  # The par begins there, and not from the player's clicks.
            return True, words.answer(drill)
        return True, Explanation("")

    def task(self) -> str:
        return words.task(self.drill)

    def hint(self) -> Explanation:
        game, drill = self.game, self.drill
        if drill.goal.shows_targets or drill.goal is Goal.SAFEST_CELL or not self.left:
            told = words.answer(drill)
            return replace(told, safe=told.safe & self.left)  # A tick would hide a number.
        position = game.position()
        flagged = game.flags & solve(position).mined
        proof = prove(position, self.left, False, frozenset(flagged), near=drill.start)
        return explain_hint(proof, game.grid, frozenset(flagged))

    def _judge_guess(self, opens: frozenset[Cell]) -> tuple[bool, Explanation]:
        if not opens <= self.drill.targets:
            return False, words.not_safest(opens)
        chance, self.solved = solve(self.shown).chance, True
        self.odds = {cell: chance[cell] for cell in self.drill.frame.intersection(chance)}
        return True, Explanation("")
