"""Build the cards of extended, resisted and teamwork actions."""

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import Card, Field, Form
from bot.cards.words import lines
from bot.features.tracks.trackers import anyone_tracks
from bot.games.storyteller.moves.actions import share_verdict
from bot.games.storyteller.moves.pools import WILLPOWER
from bot.games.storyteller.moves.teamwork import ANYONE_MAY_JOIN
from bot.games.storyteller.trackers.actions import (
    Action,
    Botch,
    Contest,
    Extended,
    Team,
    standing_ruling,
)
from bot.table.seen import Seen
from bot.table.text import bar, escape, joined
from bot.table.typed import span
from rules.storyteller import Ruling, after_botch

WITH_WILLPOWER = "wp"
RESTS_SHOWN = 10

EXTENDED_ROLL = Button("extended.roll", "Roll", "primary")
EXTENDED_POOL = Button("extended.pool")
EXTENDED_RULING = Button("extended.rule")

RESISTED_ROLL = Button("resisted.roll", "Roll", "primary")
RESISTED_POOL = Button("resisted.pool")
RESISTED_RULING = Button("resisted.rule")

TEAM_ROLL = Button("teamwork.roll", "Roll", "primary")
TEAM_POOL = Button("teamwork.pool")
TEAM_RULING = Button("teamwork.rule")
RESOLVE = Button("teamwork.resolve", "Resolve")


def _rolls(button: Button, action: Action, view: Seen) -> tuple[ButtonRow, ...]:
    if not anyone_tracks(view, WILLPOWER):
        return ((button(action.id),),)
    spending = button(action.id, WITH_WILLPOWER, label="With Willpower", style="secondary")
    return (button(action.id),), (spending,)


def _rulings(button: Button, action: Action, botch: Botch, tally: int) -> ButtonRow:
    lost = tally - after_botch(tally, botch.ones, Ruling.LOSE_SOME)
    labels = {
        Ruling.LOSE_SOME: f"Lose {lost or 'nothing'}",
        Ruling.LOSE_ALL: "Lose all",
        Ruling.END: "No more tries",
    }
    if lost == tally:  # Two buttons would do the same.
        del labels[Ruling.LOSE_SOME if tally else Ruling.LOSE_ALL]
    return tuple(
        button(
            action.id,
            botch.id,
            ruling,
            label=label,
            style="danger" if ruling is Ruling.END else "secondary",
        )
        for ruling, label in labels.items()
    )


def _terms(action: Extended | Contest) -> str:
    interval = action.interval if isinstance(action, Extended) else None
    return joined(
        f"difficulty {action.difficulty}",
        standing_ruling(action.on_botch),
        f"one roll each in {span(interval)}" if interval else "",
    )


def _rests(action: Extended | None) -> str:
    return lines(*map(str, action.rests[:RESTS_SHOWN])) if action and action.is_open else ""


def _progress(action: Extended) -> str:
    return joined(bar(action.tally, action.goal), action.rolls_left)


def extended_card(action: Extended, view: Seen) -> Card:
    team = view.get(Team, action.team)
    card = Card(
        headline=joined(f"{action} **{action.figures}**", escape(action.ending)),
        body=lines(
            _progress(action), f"The team {team} works on it." if team else "", _rests(action)
        ),
        footer=_terms(action),
    )
    if not action.is_open:
        return card.but(colour="grey")
    if action.botch:
        return card.but(rows=(_rulings(EXTENDED_RULING, action, action.botch, action.tally),))
    return card.but(rows=_rolls(TEAM_ROLL if team else EXTENDED_ROLL, team or action, view))


def contest_card(contest: Contest, view: Seen) -> Card:
    goal = contest.goal
    tallies = (f"{bar(side.tally, goal)} {side.who}" for side in contest.sides if goal)
    card = Card(body=lines(*tallies), footer=_terms(contest))
    if not contest.is_open:
        return card.but(colour="grey")
    # One botcher at a time, so that the buttons need no names.
    if botched := [(side, side.botch) for side in contest.sides if side.botch]:
        side, botch = botched[0]
        rulings = _rulings(RESISTED_RULING, contest, botch, side.tally)
        question = f"What does the botch cost {side.who}? With no more tries, they lose."
        return card.but(words=question, rows=(rulings,))
    return card.but(rows=_rolls(RESISTED_ROLL, contest, view))


def team_card(team: Team, view: Seen) -> Card:
    fed = view.get(Extended, team.toward)
    shares = joined(*(f"{share.who}: {share_verdict(share)}" for share in team.shares))
    joining = ANYONE_MAY_JOIN if team.is_open and not (team.members or team.closed) else ""
    card = Card(
        body=lines(
            shares, f"{_progress(fed)} **{fed.figures}**" if fed else "", joining, _rests(fed)
        ),
        footer=_terms(fed) if fed else f"difficulty {team.difficulty}",
    )
    if not team.is_open:
        return card.but(colour="grey")
    if fed and fed.botch:
        rulings = _rulings(EXTENDED_RULING, fed, fed.botch, fed.tally)
        return card.but(words=f"What does the botch cost {fed}?", rows=(rulings,))
    # One botcher at a time, so that the buttons need no names.
    if team.closed and team.unruled and (botch := (first := team.unruled[0]).botch):
        rulings = (
            TEAM_RULING(team.id, botch.id, "ruined", label="Ruined", style="danger"),
            TEAM_RULING(team.id, botch.id, "taken-on", label="Takes it on"),
        )
        question = f"Does the botch of {first.who} ruin it for all, or do they take it on alone?"
        return card.but(words=question, rows=(rulings,))
    roll, *others = _rolls(TEAM_ROLL, team, view)
    if team.shares and not team.yet_to_roll:  # Nobody is named, so only Resolve ends the round.
        return card.but(rows=((*roll, RESOLVE(team.id)), *others))
    return card.but(rows=(roll, *others, (RESOLVE(team.id),)))


def pool_form(
    form_id: str,
    *,
    willpower: bool = False,
    title: str = "The pool",
    traits: str = "dex+brawl",
) -> Form:
    extras = {"spec": "Specialty", "wp": "Willpower", "spec wp": "Specialty and Willpower"}
    return Form(
        title,
        form_id,
        (
            Field("pool", "Pool", f"7, or 3+4-1, or {traits}"),
            Field("difficulty", "Difficulty", "Leave empty for the usual one", required=False),
            Field(
                "extras",
                "Specialty or Willpower",
                "Neither",
                "wp" if willpower else None,
                required=False,
                options=extras,
            ),
        ),
    )
