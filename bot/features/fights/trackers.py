"""Define a fight's order of turns, and the events that it announces to the games.

In a round, each fighter has one turn. Then come the extra actions that fighters have declared:
everyone's first, then everyone's second, and so on.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field

from bot.table.refusal import Offer
from bot.table.text import MAX_NOTATION, MAX_NOTE, bold, count, join_words
from bot.table.tracker import Quota, Tracker, Wait
from bot.table.values import Count, Key, Person, Value, Words, fingerprint, stored_as
from bot.table.view import View
from rules.initiative import turn_order

MAX_FIGHTERS = 30
MAX_EXTRA_ACTIONS = 10
MAX_NAMED_IN_NEWS = 6
MAX_DECLARATION_STORED = 1200  # characters
MAX_DECLARATION_IN_ROW = 90  # characters, in the fighter's row on the fight's card

DiceText = Annotated[str, Field(min_length=1, max_length=MAX_NOTATION)]
Declaration = Annotated[str, Field(max_length=MAX_DECLARATION_STORED)]
ExtraActions = Annotated[int, Field(ge=0, le=MAX_EXTRA_ACTIONS)]


class Fighter(Value):
    """One person in a fight, with their initiative and what they have declared."""

    who: Person
    initiative: Annotated[int, stored_as("total")] = 0
    initiative_bonus: Annotated[int, stored_as("added")] = 0
    """The part of `initiative` that is not dice. It breaks ties."""
    typed_bonus: Annotated[int | None, stored_as("number")] = None
    """The number that was typed in place of the initiative traits that their sheet lacks."""
    needs_typed_bonus: Annotated[bool, stored_as("lacks_number")] = False
    """Their sheet lacks a trait that initiative needs, and there is no `typed_bonus` yet."""
    declaration: Annotated[Declaration, stored_as("declared")] = ""
    """What they have said that they do this round, in words."""
    extra_actions: ExtraActions = 0
    wait_order: Annotated[Count, stored_as("waited")] = 0
    """0 unless they put off their turn this round. Then 1 if they were the first to, and so on."""
    is_down: bool = False
    """Whether the players know that they have fallen. A fall in a secret roll does not count."""


class Turn(NamedTuple):
    """One turn of a round."""

    fighter: Fighter
    extra_pass: int = 0
    """Which of the fighter's extra actions it is, or 0 for their own turn."""


class Fight(Tracker):
    """The fighters, the round, and whose turn it is."""

    kind: str = "fight"
    starter: Person
    game: Words = ""
    """The name of the game that it is fought in, if that is known."""
    initiative_dice: Annotated[DiceText, stored_as("initiative")]
    """The dice that each fighter rolls for initiative, such as `d12+agility`."""
    rerolls_initiative: Annotated[bool, stored_as("rerolls")] = True
    round: Annotated[int, Field(ge=1)] = 1
    fighters: Annotated[tuple[Fighter, ...], Field(max_length=MAX_FIGHTERS)] = ()
    """The fighters, in the order of joining."""
    turn: Key | None = None
    """The key of the fighter who is up. With None, it is whoever has the highest initiative."""
    extra_pass: Annotated[ExtraActions, stored_as("extra")] = 0
    """0 during the fighters' own turns, 1 during everyone's first extra action, and so on."""
    missed_turns: Annotated[Count, stored_as("missed")] = 0
    """How many turns in a row were skipped because their deadline had passed."""
    is_over: bool = False

    noun: ClassVar[str] = "fight"
    how_to_start: ClassVar[str] = "Start one with `/fight start`."
    board_section: ClassVar[str | None] = "Actions"

    @property
    def is_open(self) -> bool:
        return not self.is_over

    @property
    def by_initiative(self) -> list[Fighter]:
        scores = [(fighter.initiative, fighter.initiative_bonus) for fighter in self.fighters]
        return [self.fighters[index] for index in turn_order(scores)]

    @property
    def in_order(self) -> list[Fighter]:
        """The fighters as they take their own turns: those who wait come last."""
        return sorted(self.by_initiative, key=lambda fighter: fighter.wait_order)

    @property
    def current_fighter(self) -> Fighter | None:
        """The fighter whose turn it is, or None if the fight is empty."""
        fighter = self.fighter(self.turn)
        if fighter:
            return fighter
        if self.fighters:
            return self.in_order[0]
        return None

    @property
    def later_turns(self) -> list[Turn]:
        """The turns that follow the present one: everyone's own, then the extra actions."""
        current_fighter = self.current_fighter
        if current_fighter is None:
            return []
        # List every extra action that could exist, so that the present turn is surely among them.
        # The last line drops those that were not declared.
        possible_turns = [Turn(fighter) for fighter in self.in_order]
        by_initiative = self.by_initiative
        for extra_pass in range(1, MAX_EXTRA_ACTIONS + 1):
            for fighter in by_initiative:
                possible_turns.append(Turn(fighter, extra_pass))
        position = possible_turns.index(Turn(current_fighter, self.extra_pass))
        later_turns = possible_turns[position + 1 :]
        return [turn for turn in later_turns if turn.extra_pass <= turn.fighter.extra_actions]

    @property
    def turn_fingerprint(self) -> str:
        """A hash of which turn this is, so that its Next button acts only once."""
        fighter = self.current_fighter
        if fighter is None:
            return fingerprint(self.round)
        # A fighter who waits is up twice in one round, and `wait_order` tells those turns apart.
        return fingerprint(self.round, fighter.who.key, self.extra_pass, fighter.wait_order)

    def fighter(self, person_key: str | None) -> Fighter | None:
        for fighter in self.fighters:
            if fighter.who.key == person_key:
                return fighter
        return None

    def with_fighter(self, fighter: Fighter) -> Self:
        """Return the fight with this fighter added, or in place of the same person's old record."""
        return self.but(fighters=_one_per_person([*self.fighters, fighter]))

    def in_next_round(self) -> Self:
        """Return the fight in its next round, with nothing declared."""
        fighters = []
        for fighter in self.fighters:
            fighters.append(fighter.but(declaration="", extra_actions=0, wait_order=0))
        return self.but(round=self.round + 1, fighters=tuple(fighters))

    def without(self, who: Person) -> Self:
        """Return the fight without a fighter. If they were up, the turn passes on.

        Nothing is announced or rolled, so this also works on the fight of another scene.
        """
        others = tuple(fighter for fighter in self.fighters if fighter.who.key != who.key)
        fight = self.but(fighters=others)
        if self.turn != who.key:
            return fight
        for turn in self.later_turns:
            if turn.fighter.who.key != who.key and not turn.fighter.is_down:
                return fight.but(turn=turn.fighter.who.key, extra_pass=turn.extra_pass)
        next_round = fight.in_next_round().but(turn=None, extra_pass=0)
        for fighter in next_round.in_order:
            if not fighter.is_down:
                return next_round.but(turn=fighter.who.key)
        return next_round

    def without_member(self, member: int) -> Self:
        """Return the fight without the characters of a member who asks to be forgotten."""
        fight = self
        for who in self.people():
            if who.member == member:
                fight = fight.without(who)
        return fight

    def people(self) -> list[Person]:
        return [fighter.who for fighter in self.fighters]

    def with_person_replaced(self, old: Person, new: Person) -> Self:
        """Return the fight with `new` in the place of `old`, and with their turn if they are up."""
        fight = super().with_person_replaced(old, new)
        if self.turn == old.key:
            fight = fight.but(turn=new.key)
        # If `new` was in the fight already, they are now listed twice.
        return fight.but(fighters=_one_per_person(fight.fighters))

    def summary(self, view: View) -> str:
        if self.is_over:
            return ""
        return f"A fight: round {self.round}, {count(len(self.fighters), 'fighter')}"

    def news(self, was: Self | None, view: View) -> str:
        """Write the fight's line in a wrap-up or a recap. For an ended fight, say who fought."""
        if not self.is_over:
            return super().news(was, view)
        had_opponents = len(self.fighters) > 1
        if not had_opponents:
            return ""
        names = [str(fighter.who) for fighter in self.fighters[:MAX_NAMED_IN_NEWS]]
        unnamed = len(self.fighters) - len(names)
        if unnamed:
            names.append(f"{unnamed} more")
        return f"A fight ended in round {self.round}, between {join_words(names)}"

    def waits(self) -> list[Wait]:
        """Name whoever is up, so that they are pinged and a deadline runs for them."""
        if self.is_over:
            return []
        fighter = self.current_fighter
        if fighter is None:
            return []
        ping_text = "turn"
        if self.extra_pass:
            ping_text = f"extra action ({self.extra_pass} of {fighter.extra_actions})"
        # With the round's number, the same turn in the next round counts as a new wait.
        return [Wait(fighter.who, ping_text, verb="act", number=self.round)]

    @property
    def is_decided(self) -> bool:
        """Whether so many have fallen that at most one fighter or one side is left standing."""
        return self.last_standing_text != ""

    @property
    def last_standing_text(self) -> str:
        """A sentence on who is left, if that is only one fighter or one side. Otherwise empty."""
        standing = [fighter.who for fighter in self.fighters if not fighter.is_down]
        has_anyone_fallen = len(standing) < len(self.fighters)
        if not has_anyone_fallen:
            return ""
        if not standing:
            return "Nobody stands."
        if len(standing) == 1:
            return f"Only {standing[0]} stands."
        standing_sides = {_side_of(who) for who in standing}
        all_sides = {_side_of(who) for who in self.people()}
        has_a_side_fallen = standing_sides != all_sides
        if not has_a_side_fallen:
            return ""
        if standing_sides == {"npcs"}:
            return "Only NPCs stand."
        return "Only the players' side stands."


def _one_per_person(fighters: Iterable[Fighter]) -> tuple[Fighter, ...]:
    """Drop duplicates. A person listed twice keeps the earlier position and the later record."""
    fighters_by_key = {fighter.who.key: fighter for fighter in fighters}
    return tuple(fighters_by_key.values())


def _side_of(who: Person) -> str:
    if who.is_npc:
        return "npcs"
    return "players"


class LastInitiativeDice(Tracker):
    """The initiative dice that were last typed at a table, which the next fight reuses."""

    kind: str = "initiative"
    dice: DiceText

    noun: ClassVar[str] = "initiative"
    quota: ClassVar[Quota | None] = None  # It counts toward no limit on the number of trackers.

    @property
    def is_in_every_scene(self) -> bool:
        return True


class Plan(Tracker):
    """A game's record of the actions that a fighter has declared."""

    text: Annotated[str, Field(max_length=MAX_NOTE)] = ""
    """The actions as typed under Declare. It is empty for a plan that was made outside a fight."""

    @property
    def listing(self) -> str:
        """The actions for the fight's card, with those that are used struck out."""
        raise NotImplementedError

    @property
    def left_for_own_turn(self) -> list[str]:
        """The names of the unused actions, but not defences, which are used on others' turns."""
        raise NotImplementedError


class PendingAttack(Tracker):
    """A game's record of an attack that waits for its target."""


def fight_of(view: View, who: Person) -> Fight | None:
    """Return this scene's fight, if the person is in it."""
    for fight in view.all(Fight):
        if fight.fighter(who.key):
            return fight
    return None


def is_fighting_elsewhere(view: View, who: Person) -> bool:
    """Whether someone is in another scene's fight, which this scene must not disturb."""
    for fight in view.in_any_scene(Fight):
        if fight.scene != view.scene and fight.fighter(who.key):
            return True
    return False


def is_on_extra_action(view: View, who: Person) -> bool:
    fight = fight_of(view, who)
    if fight is None:
        return False
    return fight.extra_pass > 0 and fight.turn == who.key


def action_labels(view: View, fighter: Fighter) -> list[str]:
    """Describe a fighter's planned actions, and how many extra ones they have declared."""
    descriptions = []
    for plan in view.held_by(Plan, fighter.who):
        was_declared_in_fight = bool(plan.text)
        if was_declared_in_fight and plan.listing:
            descriptions.append(plan.listing)
    if fighter.extra_actions:
        descriptions.append(count(fighter.extra_actions, "extra action"))
    return descriptions


def unfinished_text(view: View, fight: Fight) -> str:
    """Warn of the unused actions and unanswered attacks that passing the turn would leave."""
    fighter = fight.current_fighter
    if fighter is None:
        return ""
    sentences = []
    is_own_turn = not fight.extra_pass
    for plan in view.held_by(Plan, fighter.who):
        if is_own_turn and plan.left_for_own_turn:
            names = [bold(name) for name in plan.left_for_own_turn]
            sentences.append(f"Left to do: {join_words(names)}.")

    attacks = []
    for attack in view.all(PendingAttack):
        if any(fight.fighter(who.key) for who in attack.people()):
            attacks.append(attack)
    if len(attacks) == 1:
        sentences.append(f"Unanswered: {attacks[0].summary(view)}.")
    elif attacks:
        sentences.append(f"Unanswered: {len(attacks)} attacks, on `/board`.")
    return " ".join(sentences)


# The events that a fight announces


@dataclass(frozen=True)
class Declaring:
    """A fighter declares their round. A game reacts by storing a `Plan` and taking any cost."""

    before: Fighter
    after: Fighter
    actions: str
    """As typed, such as `shoot dex+firearms, dodge 6`."""


@dataclass(frozen=True)
class RoundOver:
    """A round has ended, and what was declared for it has lapsed."""


@dataclass(frozen=True)
class FightOver:
    fight: Fight


@dataclass(frozen=True)
class LeftFight:
    who: Person


@dataclass(frozen=True)
class NextTurn(Offer):
    """An offer of the Next button on another reply, such as that of an attack."""

    fight: Fight
    is_next_step: bool
    """Whether to highlight the button: nothing is left of the turn, and the fight goes on."""


@dataclass(frozen=True)
class EndFight(Offer):
    """An offer of the End button, on the reply in which the last of a side falls."""

    fight_id: str
