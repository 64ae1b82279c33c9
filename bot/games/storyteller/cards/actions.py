"""The cards of extended, resisted and teamwork actions."""

from collections.abc import Sequence

from bot.cards.buttons import Button, Row
from bot.cards.parts import Card, Field, Form
from bot.cards.words import lines, waiting
from bot.features.tracks.trackers import anyone_tracks
from bot.games.storyteller.moves.actions import share_verdict
from bot.games.storyteller.moves.pools import WILLPOWER
from bot.games.storyteller.trackers.actions import Action, Botch, Contest, Extended, Team
from bot.table.text import count, escape, shorten
from bot.table.values import Person
from bot.table.view import View
from rules.storyteller import Ruling, after_botch

BAR = 10
WITH_WILLPOWER = "wp"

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


def _rolls(button: Button, action: Action, view: View) -> Row:
    if not anyone_tracks(view, WILLPOWER):
        return (button(action.id),)
    spending = button(action.id, WITH_WILLPOWER, label="With Willpower", style="secondary")
    return button(action.id), spending


def _bar(tally: int, goal: int) -> str:
    width = min(goal, BAR)
    filled = tally * width // goal
    return f"{'▰' * filled}{'▱' * (width - filled)} **{tally}/{goal}**"


def _rulings(action: Action, botch: Botch, tally: int, whose: str = "") -> Row:
    button = RESISTED_RULING if isinstance(action, Contest) else EXTENDED_RULING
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
            label=label + (f" ({shorten(whose, 20)})" if whose else ""),
            style="danger" if ruling is Ruling.END else "secondary",
        )
        for ruling, label in labels.items()
    )


def _card(action: Action, body: str, *rows: Row) -> Card:
    if not action.is_open:
        return Card(escape(action.name), body, colour="grey")
    return Card(escape(action.name), lines(body, waiting(action.waits())), rows)


def _terms(action: Extended | Contest, *more: str) -> str:
    if action.ending:
        return action.outcome if isinstance(action, Contest) else escape(action.ending)
    standing = f"on a botch: {action.on_botch}" if action.on_botch != "ask" else ""
    return " · ".join(filter(None, [f"difficulty {action.difficulty}", *more, standing]))


def _progress(action: Extended) -> str:
    left = f"{count(action.max_rolls - action.rolls, 'roll')} left" if action.max_rolls else ""
    return f"{_bar(action.tally, action.goal)} · {_terms(action, left)}"


def extended_card(action: Extended, view: View) -> Card:
    team = view.get(Team, action.team)
    body = lines(_progress(action), f"The team {team} works on it." if team else "")
    if action.botch:
        return _card(action, body, _rulings(action, action.botch, action.tally))
    return _card(action, body, _rolls(TEAM_ROLL if team else EXTENDED_ROLL, team or action, view))


def contest_card(contest: Contest, view: View) -> Card:
    sides = (
        f"{_bar(side.tally, contest.goal)} {side.who}" if contest.goal else str(side.who)
        for side in contest.sides
    )
    body = (
        lines(*sides, _terms(contest))
        if contest.goal
        else f"{' against '.join(sides)} · {_terms(contest)}"
    )
    botched = [(side, side.botch) for side in contest.sides if side.botch]
    rulings = [
        _rulings(contest, b, s.tally, s.who.name if len(botched) > 1 else "") for s, b in botched
    ]
    return _card(contest, body, *(rulings or [_rolls(RESISTED_ROLL, contest, view)]))


def team_card(team: Team, view: View) -> Card:
    fed = view.get(Extended, team.toward)
    heading = (
        f"Toward {fed}\n{_progress(fed)}"
        if fed
        else f"Teamwork · {escape(team.ending) or f'difficulty {team.difficulty}'}"
    )
    body = lines(heading, *(f"{share.who}: {share_verdict(share)}" for share in team.shares))
    if fed and fed.botch:
        body = lines(body, waiting(fed.waits()))
        return _card(team, body, _rulings(fed, fed.botch, fed.tally))
    # One botcher at a time, so that the buttons need no names.
    if team.closed and team.unruled and (botch := (first := team.unruled[0]).botch):
        rulings = (
            TEAM_RULING(team.id, botch.id, "ruined", label="Ruined", style="danger"),
            TEAM_RULING(team.id, botch.id, "taken-on", label="Takes it on"),
        )
        question = f"Does the botch of {first.who} ruin it, or do they take it on?"
        return _card(team, lines(body, question), rulings)
    if team.is_open and not team.members:
        body = lines(body, "Anyone may join by rolling.")
    return _card(team, body, (*_rolls(TEAM_ROLL, team, view), RESOLVE(team.id)))


def pool_form(form_id: str, among: Sequence[Person] = (), *, willpower: bool = False) -> Form:
    extras = {"spec": "Specialty", "wp": "Willpower", "spec wp": "Specialty and Willpower"}
    return Form(
        "The pool",
        form_id,
        (
            *([Field.whom("Roll for", among)] if among else []),
            Field("pool", "Pool", "7, or 3+4-1, or dex+brawl"),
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
