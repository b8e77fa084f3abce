"""One try at a timed drill. It plays as a game does, but opens no cell that is not proved."""

from dataclasses import replace

from qtmines.core.clicks import ClickCounter
from qtmines.core.game import Game, Intent
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.core.record import Move
from qtmines.core.rules import Rules
from qtmines.solver.coach.pace.drills import Drill, Goal
from qtmines.solver.logic.probability import solve
from qtmines.solver.proofs.prove import prove
from qtmines.wording import pace_drills as words
from qtmines.wording.explanation import Explanation
from qtmines.wording.proofs import explain_hint


class DrillAttempt:
    def __init__(self, drill: Drill, settings: Rules) -> None:
        """The player's present `settings` say what a click does."""
        record, self.drill = drill.record, drill
        rules = replace(
            record.rules, click_chord=settings.click_chord, question_marks=settings.question_marks
        )
        self.game = Game(replace(record, rules=rules, moves=list(record.moves)))
        self.solved, self.flawless = False, True
        self._counter = ClickCounter()
        self._safe = drill.targets

    @property
    def clicks(self) -> int:
        return self._counter.clicks.total

    @property
    def left(self) -> frozenset[Cell]:
        return frozenset(cell for cell in self.drill.targets if self.game.cells[cell] >= COVERED)

    def act(self, intent: Intent, cell: Cell) -> set[Cell] | Explanation:
        """Return the cells that changed, or why the click was refused."""
        game, goal = self.game, self.drill.goal
        action = game.action_for(intent, cell)
        opens = frozenset(game.targets(action, cell))
        if goal is Goal.SAFEST_CELL and opens:
            self.solved = opens <= self.drill.targets
            self.flawless &= self.solved
            return set() if self.solved else words.not_safest(opens)
        if not opens <= self._safe:
            odds = solve(game.position())
            self._safe |= odds.safe
            if unproved := opens - self._safe:
                self.flawless = False
                return words.refusal(unproved, unproved & odds.mined)
        changed = game.play(Move(game.record.time_ms, action, cell))
        self._counter.add(action, bool(changed))
        self.solved = not self.left if goal.shows_targets else self.left != self.drill.targets
        return changed

    def odds(self) -> dict[Cell, float]:
        """Return the chances to show when the drill was to guess, and is done."""
        if not (self.solved and self.drill.goal is Goal.SAFEST_CELL):
            return {}
        chance = solve(self.game.position()).chance
        return {cell: chance[cell] for cell in self.drill.frame.intersection(chance)}

    def hint(self) -> Explanation:
        self.flawless &= self.solved
        game, drill = self.game, self.drill
        if drill.goal.shows_targets or drill.goal is Goal.SAFEST_CELL or not self.left:
            return words.answer(drill)
        position = game.position()
        flagged = game.flags & solve(position).mined
        proof = prove(position, self.left, False, frozenset(flagged), near=drill.start)
        return explain_hint(proof, game.grid, frozenset(flagged))
