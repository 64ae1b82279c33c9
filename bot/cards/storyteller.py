"""Faces of Storyteller's trackers."""

from bot.cards.card import Button, Card, Field, Form, custom_id, face, lines, waiting
from bot.play.storyteller.attempts import Retry
from bot.play.storyteller.multiple import Turn
from bot.play.storyteller.pools import successes
from bot.play.storyteller.trackers import Action, Botch, Contest, Extended, Share, Team
from bot.play.text import bold, count, escape, listed, shorten
from bot.play.view import View
from rules.storyteller import Ruling, after_botch

BAR = 10


@face.register
def _retry(retry: Retry, view: View) -> Card:
    again = Button("Try again", custom_id("wod.again", retry.id), "primary")
    return Card(body=f"The next try is at difficulty {retry.difficulty}.", rows=((again,),))


@face.register
def _turn(turn: Turn, view: View) -> Card:
    if not turn.left:
        return Card(body="That was the last action.")
    left = (f"{bold(a.name)} ({count(a.declared.pool.dice, 'die', 'dice')})" for a in turn.left)
    buttons = (
        Button("Next action", custom_id("multiple.next", turn.id), "primary"),
        Button("Stop", custom_id("multiple.stop", turn.id)),
    )
    return Card(body=f"Still to come: {listed(left)}.", rows=(buttons,))


def _bar(tally: int, goal: int) -> str:
    width = min(goal, BAR)
    filled = tally * width // goal
    return f"{'▰' * filled}{'▱' * (width - filled)} **{tally}/{goal}**"


def _roll(action: Action) -> Button:
    return Button("Roll", custom_id(f"{action.command}.roll", action.id), "primary")


def _rulings(action: Action, botch: Botch, tally: int, whose: str = "") -> tuple[Button, ...]:
    lost = tally - after_botch(tally, botch.ones, Ruling.LOSE_SOME)
    labels = {
        Ruling.LOSE_SOME: f"Lose {lost}",
        Ruling.LOSE_ALL: "Lose all",
        Ruling.END: "No more tries",
    }
    return tuple(
        Button(
            label + (f" ({shorten(whose, 20)})" if whose else ""),
            custom_id(f"{action.command}.rule", action.id, botch.id, ruling),
            "danger" if ruling is Ruling.END else "secondary",
        )
        for ruling, label in labels.items()
    )


def _card(action: Action, body: str, *rows: tuple[Button, ...]) -> Card:
    if not action.is_open:
        return Card(escape(action.name), body, colour="grey")
    return Card(escape(action.name), lines(body, waiting(action.waits())), rows)


def _terms(action: Extended | Contest, *more: str) -> str:
    if action.ending:
        return escape(action.ending)
    standing = f"on a botch: {action.on_botch}" if action.on_botch != "ask" else ""
    return " · ".join(filter(None, [f"difficulty {action.difficulty}", *more, standing]))


def _progress(action: Extended) -> str:
    left = f"{count(action.max_rolls - action.rolls, 'roll')} left" if action.max_rolls else ""
    return f"{_bar(action.tally, action.goal)} · {_terms(action, left)}"


@face.register
def _extended(action: Extended, view: View) -> Card:
    team = view.get(Team, action.team)
    body = lines(_progress(action), f"The team {team} works on it." if team else "")
    if action.botch:
        return _card(action, body, _rulings(action, action.botch, action.tally))
    return _card(action, body, (_roll(team or action),))


@face.register
def _contest(contest: Contest, view: View) -> Card:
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
    rulings = [_rulings(contest, b, s.tally, s.who.name * (len(botched) > 1)) for s, b in botched]
    return _card(contest, body, *(rulings or [(_roll(contest),)]))


def _share(share: Share) -> str:
    if share.botch:
        return f"{share.who}: Botch" + (", taken on" if share.taken_on else "")
    return f"{share.who}: {successes(share.successes) if share.successes else 'Failure'}"


@face.register
def _team(team: Team, view: View) -> Card:
    fed = view.get(Extended, team.toward)
    heading = (
        f"Toward {fed}\n{_progress(fed)}" if fed else f"Teamwork · difficulty {team.difficulty}"
    )
    body = lines(heading, *map(_share, team.shares))
    if fed and fed.botch:
        body = lines(body, waiting(fed.waits()))
        return _card(team, body, _rulings(fed, fed.botch, fed.tally))
    # One botcher at a time, so that the buttons need no names.
    if team.closed and team.unruled and (botch := (first := team.unruled[0]).botch):
        rulings = (
            Button("Ruined", custom_id("teamwork.rule", team.id, botch.id, "ruined"), "danger"),
            Button("Takes it on", custom_id("teamwork.rule", team.id, botch.id, "taken-on")),
        )
        question = f"Does the botch of {first.who} ruin it, or do they take it on?"
        return _card(team, lines(body, question), rulings)
    if team.is_open and not team.members:
        body = lines(body, "Anyone may join by rolling.")
    return _card(
        team, body, (_roll(team), Button("Resolve", custom_id("teamwork.resolve", team.id)))
    )


def pool_form(command: str, action_id: str) -> Form:
    extras = {"spec": "Specialty", "wp": "Willpower", "spec wp": "Specialty and Willpower"}
    return Form(
        "Your pool",
        custom_id(f"{command}.pool", action_id),
        (
            Field("pool", "Pool", "7, or 3+4-1, or dex+brawl"),
            Field("difficulty", "Difficulty", "Leave empty for the action's own", required=False),
            Field("extras", "Specialty or Willpower", "Neither", required=False, options=extras),
        ),
    )
