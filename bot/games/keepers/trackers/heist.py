"""Keep an open heist roll, from its first Outcome to Confirm.

A roll settles several Outcomes, each a goal or a consequence. Once the dice fall, the roller (the
`holder`) places one die on each, and its result is a failure, a partial or a success. An Outcome's
Effect is how much it gains or costs. Harm is an injury, of level 1 to 4.

Stress and Edge are points that a character pays with. After the roll, a Push raises one result a
step. A bargain guarantees a result, for a price that a GM names.
"""

from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from bot.games.keepers.trackers.bargain import Bargain, Payment
from bot.games.keepers.trackers.crew import keeper_of, known_stress_of, may_have_edge
from bot.games.keepers.trackers.harm import Injury, worst_injury
from bot.games.keepers.trackers.outcome import Outcome
from bot.games.keepers.vocabulary import MAX_DOTS
from bot.table.refusal import Refusal
from bot.table.seen import Seen
from bot.table.tracker import Tracker, Wait
from bot.table.values import PLAYERS, Key, Person, Value, Words, fingerprint, stored_as
from bot.table.view import View
from rules import keepers
from rules.keepers import Die, Kind, Result, Stake

MAX_OUTCOMES = 6
MAX_EXTRA_DICE = 4
MAX_ROLLED_DICE = 30
MAX_PAYMENTS = 2 * MAX_OUTCOMES
"""Each Outcome can be bargained for twice: up to a partial, and then up to a success."""

Stage = Literal["before", "placing", "closed"]
"""Before the dice fall; while the roller places them; and once it is confirmed or cancelled."""


class Help(Value):
    """A roll's one bonus die, from an Assist or an Edge."""

    who: Person
    is_paid_with_edge: Annotated[bool, stored_as("edge")] = False
    """If False, it is an Assist."""
    pays_stress: bool = False
    """The helper has agreed to pay Stress. False if the Assist was free when they offered it."""


class PoolPart(NamedTuple):
    """Dice that are added to a pool, or taken from it if negative, and the reason in words."""

    dice: int
    source: str


class Heist(Tracker):
    """One character's roll, with its pool and its Outcomes, from `/heist roll` to Confirm."""

    kind: str = "heist"
    holder: Person
    action: Words = ""
    dots: Annotated[int, Field(ge=0, le=MAX_DOTS)]
    """The roller's rating in the Action."""
    awaits_action: bool = False
    """A GM opened it with only its Outcomes, and the roller has yet to pick the Action."""
    gathers_information: Annotated[bool, stored_as("gather")] = False
    outcomes: Annotated[tuple[Outcome, ...], Field(min_length=1, max_length=MAX_OUTCOMES)]
    help: Help | None = None
    ability_die: bool = False
    """An Ability adds one die."""
    allows_setup: bool = False
    """A GM lets one Setup (a helper's roll) improve an Effect that is improved already."""
    dice_from_gm: Annotated[
        int, Field(ge=-MAX_EXTRA_DICE, le=MAX_EXTRA_DICE), stored_as("extra")
    ] = 0
    """Negative if a GM has taken dice away."""
    bargain: Bargain | None = None
    """The bargain that is asked for or on offer, until the roller answers it."""
    payments: Annotated[tuple[Payment, ...], Field(max_length=MAX_PAYMENTS), stored_as("paid")] = ()
    """What each accepted bargain cost, kept for refunds."""
    hindered_outcome_id: Annotated[Key | None, stored_as("hindered")] = None
    """The id of the Outcome whose Effect Harm 1 makes worse, if the roller has chosen one."""
    stage: Stage = "before"
    dice: Annotated[tuple[Die, ...], Field(max_length=MAX_ROLLED_DICE)] = ()
    confirmed_itself: bool = False
    """It closed with no press of Confirm, so a GM may still improve an Effect for an Aptitude (a
    specialty on the sheet) that was forgotten."""

    noun: ClassVar[str] = "heist roll"
    how_to_start: ClassVar[str] = "Open a new one with `/heist roll`."
    board_section: ClassVar[str | None] = "Heist rolls"
    is_transient: ClassVar[bool] = True

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        # A die that is missing, out of range or shared leaves this set short.
        placed_indexes = set()
        for outcome in self.outcomes:
            die_index = outcome.die_index
            if die_index is not None and die_index < len(self.dice):
                placed_indexes.add(die_index)
        if self.stage == "placing" and len(placed_indexes) != len(self.outcomes):
            raise ValueError("each Outcome needs a die of its own")

        outcome_ids = [outcome.id for outcome in self.outcomes]
        if self.bargain and self.bargain.outcome_id not in outcome_ids:
            raise ValueError("a bargain is for an Outcome that is not on the roll")
        return self

    @property
    def is_open(self) -> bool:
        """Whether it is still in play: neither confirmed nor cancelled."""
        return self.stage != "closed"

    @property
    def needs_gm_to_remove(self) -> bool:
        """Once the dice have fallen, a player may not escape them by deleting the character."""
        return self.stage == "placing"

    # Outcomes and their dice

    def outcome(self, outcome_id: str) -> Outcome:
        """Return the Outcome with that id, or refuse."""
        for outcome in self.outcomes:
            if outcome.id == outcome_id:
                return outcome
        raise Refusal("That Outcome is no longer on the roll.")

    def with_outcome(self, changed: Outcome) -> Self:
        """Return the roll with `changed` in place of the Outcome that has its id."""
        outcomes = list(self.outcomes)
        for position, outcome in enumerate(self.outcomes):
            if outcome.id == changed.id:
                outcomes[position] = changed
        return self.but(outcomes=tuple(outcomes))

    def stakes(self, view: View) -> list[Stake]:
        """Describe the Outcomes in the form that `rules` needs to place dice or work out odds."""
        return [outcome.stake(view) for outcome in self.outcomes]

    def die_index(self, outcome: Outcome) -> int:
        """Return the index in `dice` of the Outcome's die. The dice must have fallen."""
        assert outcome.die_index is not None
        return outcome.die_index

    def die_on(self, outcome: Outcome) -> Die:
        return self.dice[self.die_index(outcome)]

    @property
    def spare_dice(self) -> list[Die]:
        used_indexes = {outcome.die_index for outcome in self.outcomes}
        return [die for index, die in enumerate(self.dice) if index not in used_indexes]

    def with_die_moved(self, outcome: Outcome, die_index: int) -> Self:
        """Return the roll with that die on the Outcome. If it was on another, the two swap dice."""
        outcomes = []
        for other in self.outcomes:
            if other.id == outcome.id:
                other = other.but(die_index=die_index)
            elif other.die_index == die_index:
                other = other.but(die_index=outcome.die_index)
            outcomes.append(other)
        return self.but(outcomes=tuple(outcomes))

    def result(self, outcome: Outcome) -> Result:
        """Return what the die on an Outcome gives, after any Push or bargain."""
        face = self.die_on(outcome).face
        return keepers.result_of(face, at_least=outcome.promised_result, pushed=outcome.pushed)

    @property
    def results(self) -> list[Result]:
        return [self.result(outcome) for outcome in self.outcomes]

    @property
    def unspent_crits(self) -> int:
        """How many crits (each 6 after the first) the roller can still spend on an Effect."""
        spent = sum(outcome.crits for outcome in self.outcomes)
        return keepers.crits(self.dice) - spent

    def others_on_clock_of(self, outcome: Outcome, kind: Kind) -> list[Outcome]:
        """List the other goals, or the other consequences, that tick an Outcome's clock."""
        if outcome.clock_link is None:
            return []
        others = []
        for other in self.outcomes:
            if other.id == outcome.id or other.kind is not kind:
                continue
            if other.clock_link and other.clock_link.clock_id == outcome.clock_link.clock_id:
                others.append(other)
        return others

    def ticks_of_other_goals(self, outcome: Outcome) -> int:
        """Count the ticks that other goals put on an Outcome's clock with their present dice."""
        if self.stage != "placing":
            return 0
        goals = self.others_on_clock_of(outcome, Kind.GOAL)
        return sum(goal.segments_for(self.result(goal)) for goal in goals)

    # Bargains

    def is_worth_buying(self, view: View, outcome: Outcome, result: Result) -> bool:
        """Whether a bargain for that result would beat what the Outcome is sure of already."""
        after_harm = self.with_harm(view).outcome(outcome.id)
        if self.stage == "placing":
            sure_result = self.result(after_harm)
        else:
            sure_result = after_harm.promised_result  # A failure, unless a bargain has raised it.
        other_ticks = self.ticks_of_other_goals(after_harm)
        return after_harm.gains(view, before=sure_result, after=result, other_ticks=other_ticks)

    def open_bargain(self, view: View) -> Bargain | None:
        """Return the unanswered bargain, unless it would no longer improve its Outcome."""
        if self.bargain is None:
            return None
        outcome = self.outcome(self.bargain.outcome_id)
        if self.is_worth_buying(view, outcome, self.bargain.guaranteed_result):
            return self.bargain
        return None

    # Help

    @property
    def assist_cost(self) -> int:
        """The Stress that an Assist on this roll costs the helper."""
        consequences = [outcome for outcome in self.outcomes if outcome.kind is Kind.CONSEQUENCE]
        return keepers.assist_cost(
            gathering=self.gathers_information, consequences=len(consequences)
        )

    @property
    def unagreed_help(self) -> Help | None:
        """The Assist, if it was offered free and now costs Stress."""
        if self.help is None or self.stage != "before":
            return None
        if self.help.is_paid_with_edge or self.help.pays_stress:
            return None
        # An Assist is free only on a roll to gather information, while that has no consequence.
        if self.gathers_information and self.assist_cost > 0:
            return self.help
        return None

    def valid_help(self, view: View) -> Help | None:
        """Return the help if the helper has agreed to its cost and can still pay.

        Help is charged when the dice fall, so the helper may no longer be able to. Players see
        the answer, so an Edge that `view` hides is assumed, and Stress from blind rolls is ignored.
        """
        if self.help is None or self.unagreed_help:
            return None
        if self.help.is_paid_with_edge:
            can_pay = may_have_edge(view, self.help.who)
        elif self.assist_cost == 0:
            can_pay = True
        else:
            can_pay = not known_stress_of(view, self.help.who).is_full
        return self.help if can_pay else None

    # Harm

    def injury(self, view: View) -> Injury | None:
        """Return the roller's worst injury that applies to this roll, if any does."""
        return worst_injury(view, self.holder, self.action)

    def with_harm(self, view: View) -> Self:
        """Return the roll with one Effect made worse, if the roller has Harm 1.

        The result is stored only when the dice fall. Until then the Harm may be healed, or moved
        to another Outcome.
        """
        # A card is built from the result of this method, and `is_worth_buying` calls it again.
        has_harm_already = any(outcome.is_hindered for outcome in self.outcomes)
        if self.stage != "before" or has_harm_already:
            return self
        injury = self.injury(view)
        if injury is None or injury.level is not keepers.Harm.WORSE_EFFECT:
            return self
        worse = self._outcome_to_hinder().improved(steps=-1)
        return self.with_outcome(worse.but(is_hindered=True))

    def _outcome_to_hinder(self) -> Outcome:
        """Return the Outcome that the roller chose, or else the first goal, or else the first."""
        for outcome in self.outcomes:
            if outcome.id == self.hindered_outcome_id:
                return outcome
        for outcome in self.outcomes:
            if outcome.kind is Kind.GOAL:
                return outcome
        return self.outcomes[0]

    # The pool

    def bonuses(self, view: View) -> list[PoolPart]:
        """List the dice that help, an Ability, the GM and Harm add to the pool or take from it."""
        parts = []
        valid_help = self.valid_help(view)
        if valid_help:
            parts.append(PoolPart(1, f"from {valid_help.who} ({self._describe_cost(valid_help)})"))
        if self.ability_die:
            parts.append(PoolPart(1, "Ability"))
        if self.dice_from_gm:
            parts.append(PoolPart(self.dice_from_gm, "from the GM"))
        injury = self.injury(view)
        if injury and injury.level.dice_lost:
            parts.append(PoolPart(-injury.level.dice_lost, f"for {injury}"))
        return parts

    def _describe_cost(self, valid_help: Help) -> str:
        if valid_help.is_paid_with_edge:
            return "an Edge"
        if self.assist_cost:
            return f"{self.assist_cost} Stress"
        return "free"

    def pool(self, view: View) -> int:
        """Return how many dice the roll has."""
        bonus = sum(part.dice for part in self.bonuses(view))
        stressed = keeper_of(view, self.holder).stressed  # A Stressed character loses a die.
        return keepers.pool_size(self.dots, len(self.outcomes), bonus, stressed=stressed)

    # Fingerprints. The buttons Roll and Confirm carry a hash of what their card showed, and a press
    # is refused if that has changed.

    def effects_fingerprint(self, view: View) -> str:
        """Hash the Effects that Roll would commit, and whether the helper can no longer pay.

        Only what every player can see is hashed.
        """
        public = Seen(view, PLAYERS)
        outcomes = self.with_harm(public).outcomes
        effects = [(outcome.id, outcome.effect, outcome.is_harm) for outcome in outcomes]
        has_agreed_help = self.help is not None and self.unagreed_help is None
        if has_agreed_help and self.valid_help(public) is None:
            return fingerprint(effects, "the helper cannot pay")
        return fingerprint(effects)

    def results_fingerprint(self, view: View) -> str:
        """Hash what Confirm would commit, as every player can see it."""
        public = Seen(view, PLAYERS)
        facts = []
        for outcome in self.outcomes:
            clock = outcome.clock(public)
            clock_facts = (clock.id, clock.is_full) if clock else None
            die_facts = (self.die_on(outcome).face, self.result(outcome))
            facts.append((outcome.id, die_facts, outcome.effect, outcome.is_harm, clock_facts))
        return fingerprint(facts)

    # Overrides of `Tracker`

    def with_person_replaced(self, old: Person, new: Person) -> Self:
        """Put `new` in place of `old`. Drop the Assist if the roller is then their own helper.

        Help from an Edge stays, since a roller may spend their own.
        """
        heist = super().with_person_replaced(old, new)
        if heist.stage != "before" or heist.help is None or heist.help.is_paid_with_edge:
            return heist
        if heist.help.who.key == heist.holder.key:
            return heist.but(help=None)
        return heist

    def without_member(self, member: int) -> Self:
        """Drop the help of a member whose data is being erased, unless the dice have fallen."""
        is_helper = self.help is not None and self.help.who.member == member
        if is_helper and self.stage == "before":
            return self.but(help=None)
        return self

    def summary(self, view: View) -> str:
        """Write the roll's line on the board."""
        if not self.is_open:
            return ""
        doing = "is building a roll" if self.stage == "before" else "is placing dice"
        text = f"{self.holder} {doing} for {self.outcomes[0]}"
        if len(self.outcomes) > 1:
            text += f" and {len(self.outcomes) - 1} more"
        return text

    def waits(self) -> list[Wait]:
        """List who must act next, and on what, so that they can be pinged.

        A wait reads "@Ben, your <ping_text>" in a ping, and "Waiting for Ben to <verb>" elsewhere.
        """
        if not self.is_open:
            return []

        if self.awaits_action:
            waits = [Wait(self.holder, ping_text="choice of Action", verb="pick an Action")]
        elif self.stage == "before":
            waits = [Wait(self.holder, ping_text="roll")]
        else:
            waits = [Wait(self.holder, ping_text="dice to confirm", verb="confirm")]

        unagreed_help = self.unagreed_help
        if unagreed_help:
            choice = "**Assist** again for 1 Stress, or **Withdraw**"
            waits.append(Wait(unagreed_help.who, ping_text=f"choice: {choice}", verb=choice))

        if self.bargain and self.bargain.price:
            waits.append(
                Wait(self.holder, ping_text="answer to the bargain", verb="answer the bargain")
            )
        elif self.bargain:  # A wait without a person is a GM's.
            waits.append(
                Wait(None, ping_text="price for the bargain", verb="name a price with **Bargain**")
            )
        return waits
