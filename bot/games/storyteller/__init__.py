"""Add classic Storyteller, with retries and extended, multiple, resisted and teamwork actions."""

from bot.cards.help_page import HelpPage
from bot.features.fights.trackers import Declaring, LeftFight, RoundOver
from bot.features.macros.moves import MacroSaved
from bot.games.storyteller.buttons import HANDLERS
from bot.games.storyteller.cards.actions import contest_card, edit_button, extended_card, team_card
from bot.games.storyteller.cards.amendments import choice_button
from bot.games.storyteller.cards.attack import attack_card, attack_draft_card
from bot.games.storyteller.cards.wod import retry_card, shorter_turn_card, task_card, turn_card
from bot.games.storyteller.cog import combat, odds
from bot.games.storyteller.cog.amend import Amend
from bot.games.storyteller.cog.combat import Attacks, Healing
from bot.games.storyteller.cog.extended import ExtendedActions
from bot.games.storyteller.cog.resisted import ResistedActions
from bot.games.storyteller.cog.teamwork import Teamwork
from bot.games.storyteller.cog.wod import Retries, Wod
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import reactions
from bot.games.storyteller.moves.attacks import drop_unrolled_actions
from bot.games.storyteller.moves.attempts import ROLLER
from bot.games.storyteller.moves.declarations import end_round
from bot.games.storyteller.moves.edits import Editable
from bot.games.storyteller.moves.teamwork import skip_absent
from bot.games.storyteller.moves.which_roll import Choice
from bot.games.storyteller.shortcuts import SHORTCUTS
from bot.games.storyteller.trackers.attacks import Attack, AttackDraft, LastUsed
from bot.games.storyteller.trackers.attempts import Retry, Task
from bot.games.storyteller.trackers.contest import Contest
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.health import Health
from bot.games.storyteller.trackers.kept_rolls import ExtraDice, KeptRoll
from bot.games.storyteller.trackers.team import Team
from bot.games.storyteller.trackers.turns import DeclaredTurn, ShorterTurn
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.interactions.manifest import Manifest
from bot.table.character import ArrivedWounded, Deleted, TraitsChanged, WentDown

MANIFEST = Manifest(
    order=10,  # Its place in `/help`, `/odds` and `/table`, lowest first.
    trackers=[
        Task,
        Retry,
        DeclaredTurn,
        ShorterTurn,
        Extended,
        Contest,
        Team,
        AttackDraft,
        Attack,
        Health,
        LastUsed,
        KeptRoll,
        ExtraDice,
    ],
    cards={
        Retry: retry_card,
        Task: task_card,
        DeclaredTurn: turn_card,
        ShorterTurn: shorter_turn_card,
        Extended: extended_card,
        Contest: contest_card,
        Team: team_card,
        AttackDraft: attack_draft_card,
        Attack: attack_card,
    },
    # A move may offer these next steps. Each function makes the buttons for its step.
    offers={Choice: choice_button, Editable: edit_button},
    buttons=HANDLERS,
    cogs=[Wod, Retries, Amend, ExtendedActions, ResistedActions, Teamwork, Attacks, Healing],
    shortcuts=SHORTCUTS,
    odds=[odds.wod, odds.extended, odds.resisted, odds.teamwork, odds.multiple, combat.odds],
    house_rules=HOUSE,
    # The function to call when another package fires each kind of event.
    reactions={
        Declaring: reactions.plan_and_charge,
        TraitsChanged: reactions.follow_traits,
        ArrivedWounded: reactions.mark_imported_wounds,
        MacroSaved: reactions.check_macro,
        RoundOver: end_round,
        # A fighter who is out loses their unrolled attacks and actions.
        Deleted: drop_unrolled_actions,
        LeftFight: drop_unrolled_actions,
        WentDown: drop_unrolled_actions,
    },
    skip_absent={Team: skip_absent},  # Called when a team waits for someone who is away or late.
    rollers=[ROLLER],  # How `/call`, macros, Roll again and fights make this game's roll.
    vocabulary=VOCABULARY,  # The names and headings on its character sheets.
    help=HelpPage.of(package=__name__, topic="storyteller"),
)
