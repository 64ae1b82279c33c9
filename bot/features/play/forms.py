"""Make a shortcut's form from its command's definition, and read the answers as options.

A *shortcut* is a button of `/play` that asks for some of a command's options in a form, and then
runs the command. A `BoundShortcut` pairs it with that command. Each question in a shortcut's
`fields` is one option's name, `Checkboxes` (several true-or-false options), `Members` (a list of
people) or `NameOf` (the name of a tracker, such as a clock).

*Answers* are a form's values by option, written as in a typed command: `7`, `True` or `<@123>`.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from discord import AppCommandOptionType as OptionType
from discord.app_commands import Parameter

from bot.cards.limits import MAX_BODY, fits
from bot.cards.parts import MAX_OPTIONS, TICKED, Checkbox, Field, Form
from bot.cards.words import join_lines, unformatted
from bot.features.play.cards import SUBMIT
from bot.interactions.options import NAME
from bot.interactions.shortcuts import BoundShortcut, Checkboxes, Members, NameOf, Question
from bot.table.people import MENTION
from bot.table.refusal import Refusal
from bot.table.seen import Seen
from bot.table.state import Actor
from bot.table.text import MAX_NOTE, clean, escape, join_words, plain, quote

Answers: TypeAlias = Mapping[str, str]

LARGEST_NUMBER = 2**53
"""Discord's limit, for an option that has no range of its own."""
LEFT_OUT = "-"
"""The value of the radio button that gives no answer. A radio group cannot be cleared."""
YES_OR_NO = {LEFT_OUT: "No change", "True": "Yes", "False": "No"}
GAME_OPTION = "game"
"""The name of the option whose choices are games. A form labels them as `/play` does."""
# One line of the list that `with_answers_listed` writes, such as "- difficulty: 7".
ECHOED_ANSWER = re.compile(r"^- (?P<option>\w+): (?P<answer>.+)$", re.MULTILINE)
MENTIONS_ONLY = re.compile(r"<@\d+>( <@\d+>)*")  # "<@123> <@456>"
WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,20}")


class PickedMember(NamedTuple):
    """Stands in for a `discord.User`, with only the attributes that the commands read."""

    id: int
    display_name: str
    bot: bool


def _parameters(bound: BoundShortcut) -> dict[str, Parameter]:
    return {parameter.name: parameter for parameter in bound.command.parameters}


def _label(name: str) -> str:
    """Write an option's name as a label, such as "Consequence clock" for `consequence_clock`."""
    if name == "npc":
        return "NPC"
    return name.replace("_", " ").capitalize()


# From a command to a form


def form_of(bound: BoundShortcut, view: Seen, answers: Answers) -> Form:
    """Build the form, filled in with these answers."""
    parameters = _parameters(bound)
    fields = []
    for question in bound.shortcut.fields:
        field = _field_for(question, parameters, view, answers)
        if field:
            fields.append(field)
    submit_button_id = SUBMIT.id(bound.shortcut.command)
    return Form(title=bound.shortcut.label, id=submit_button_id, fields=tuple(fields))


def with_games_named(form: Form, labels: Mapping[str, str]) -> Form:
    """Return the form with these labels, by game, on the choices of its `GAME_OPTION`."""
    fields = []
    for field in form.fields:
        if field.name == GAME_OPTION:
            options = {game: labels.get(game, label) for game, label in field.options.items()}
            # Drop the description. It names the typed command's default game, and the form may
            # start on another.
            field = replace(field, options=options, description="")
        fields.append(field)
    return replace(form, fields=tuple(fields))


def _field_for(
    question: Question, parameters: Mapping[str, Parameter], view: Seen, answers: Answers
) -> Field | None:
    """Build a question's field, or return None if it asks for a tracker and there is none."""
    if isinstance(question, str):
        return _field_by_type(parameters[question], answers)
    if isinstance(question, Checkboxes):
        return _checkboxes([parameters[name] for name in question.options], answers)
    if isinstance(question, Members):
        return _members_field(parameters[question.option], answers)
    tracker_names = [tracker.name for tracker in view.listed(question.kind)]
    return _tracker_field(parameters[question.option], tracker_names, answers)


def _members_field(parameter: Parameter, answers: Answers) -> Field:
    field = _text_box(parameter, answers)
    # The description's first sentence says how to type the members, which a menu does not need.
    _how_to_type, _, description = field.description.partition(". ")
    return replace(_as_member_menu(field), description=description, most_members=MAX_OPTIONS)


def _tracker_field(parameter: Parameter, names: list[str], answers: Answers) -> Field | None:
    """Build a menu of these trackers' names, or return None if there are none."""
    if not names:
        return None
    field = _text_box(parameter, answers)
    labels_by_value = {name: name for name in names}
    if len(labels_by_value) > MAX_OPTIONS:  # They do not fit in a menu, so the name must be typed.
        return field
    return replace(field, options=labels_by_value)


def _text_box(parameter: Parameter, answers: Answers) -> Field:
    description = parameter.description
    if description == NAME:  # The stock description of a name would only repeat the label.
        description = ""
    return Field(
        parameter.name,
        _label(parameter.name),
        description=description,
        default=answers.get(parameter.name),
        required=parameter.required,
        longest=MAX_NOTE,
    )


def _field_by_type(parameter: Parameter, answers: Answers) -> Field:
    field = _text_box(parameter, answers)
    if parameter.type is OptionType.user:
        return _as_member_menu(field)
    if _is_checkbox(parameter):
        return _as_checkbox(field, parameter)
    if parameter.type is OptionType.boolean:
        return _as_radios(field, YES_OR_NO, parameter)
    if parameter.choices:
        labels = {str(choice.value): _label(choice.name) for choice in parameter.choices}
        if parameter.default is None:
            labels = {LEFT_OUT: "Not set", **labels}
        return _as_radios(field, labels, parameter)
    return replace(field, placeholder=_default_of(parameter))


def _default_of(parameter: Parameter) -> str:
    """Write the option's default as an answer, or nothing if it has none."""
    if parameter.required or parameter.default is None:
        return ""
    return str(parameter.default)


def _is_checkbox(parameter: Parameter) -> bool:
    """Whether it is a boolean with two states. A default of None is a third state, "No change"."""
    return parameter.type is OptionType.boolean and parameter.default is not None


def _as_checkbox(field: Field, parameter: Parameter) -> Field:
    answer = field.default or _default_of(parameter)
    default = TICKED if answer == "True" else None
    return replace(field, is_checkbox=True, default=default)


def _as_member_menu(field: Field) -> Field:
    member_ids = MENTION.findall(field.default or "")
    return replace(field, picks_member=True, default=",".join(member_ids))


def _as_radios(field: Field, labels: Mapping[str, str], parameter: Parameter) -> Field:
    chosen = field.default
    if chosen not in labels:
        chosen = _default_of(parameter) or LEFT_OUT
    return replace(field, options=labels, has_radios=True, default=chosen)


def _checkboxes(parameters: list[Parameter], answers: Answers) -> Field:
    """Build one field with a box for each option. The field is named after the first option."""
    if len(parameters) == 1:
        return _as_checkbox(_text_box(parameters[0], answers), parameters[0])
    boxes = []
    ticked = []
    for parameter in parameters:
        boxes.append(Checkbox(parameter.name, _label(parameter.name), parameter.description))
        if answers.get(parameter.name, _default_of(parameter)) == "True":
            ticked.append(parameter.name)
    return Field(
        name=parameters[0].name,
        label=join_words([box.label for box in boxes]),
        checkboxes=tuple(boxes),
        default=",".join(ticked),
        required=False,
    )


# From a submitted form to a command's options


def answers_in(bound: BoundShortcut, values: Mapping[str, str]) -> Answers:
    """Read the values of a submitted form. What was left empty has no answer."""
    parameters = _parameters(bound)
    answers = {}
    for question in bound.shortcut.fields:
        if isinstance(question, Checkboxes):
            # Several boxes give the ticked names with commas. A lone box gives `TICKED`.
            field_name = question.options[0]
            ticked = values.get(field_name, "").split(",")
            is_lone_box_ticked = ticked == [TICKED]
            for name in question.options:
                is_ticked = name in ticked or is_lone_box_ticked
                answers[name] = _answer_of_box(parameters[name], is_ticked=is_ticked)
        elif isinstance(question, Members):
            answers[question.option] = _as_mentions(values.get(question.option, ""))
        elif isinstance(question, NameOf):
            answers[question.option] = clean(values.get(question.option, ""))
        else:
            answers[question] = _answer_by_type(parameters[question], values.get(question, ""))
    return {name: answer for name, answer in answers.items() if answer}


def _answer_by_type(parameter: Parameter, value: str) -> str:
    if parameter.type is OptionType.user:
        return _as_mentions(value)
    if _is_checkbox(parameter):
        return _answer_of_box(parameter, is_ticked=value == TICKED)
    has_radios = parameter.type is OptionType.boolean or bool(parameter.choices)
    if has_radios and value == LEFT_OUT:
        return ""
    return clean(value)


def _answer_of_box(parameter: Parameter, *, is_ticked: bool) -> str:
    """Return a box's answer. An empty box needs one only to override a default of true."""
    if is_ticked:
        return "True"
    if parameter.default:
        return "False"
    return ""


def _as_mentions(member_ids: str) -> str:
    mentions = [f"<@{member}>" for member in member_ids.split(",") if member]
    return " ".join(mentions)


def options_from(bound: BoundShortcut, answers: Answers, actor: Actor) -> dict[str, object]:
    """Return the command's arguments. Refuse whatever Discord would not let a member type."""
    options = {}
    for name, parameter in _parameters(bound).items():
        if name in answers:
            options[name] = _option_from(parameter, answers[name], actor)
        elif parameter.required:
            raise Refusal(f"Fill in **{_label(name)}**.")
    return options


def refusal_in_place_of(form: Form, bound: BoundShortcut) -> Refusal:
    """Make the refusal for a command that answered the shortcut's form with a `form` of its own.

    Discord does not let a form answer a form. The refusal names the required fields that are empty
    in `form`, if the shortcut's form asks for them all.
    """
    missing = [field.name for field in form.fields if field.required and not field.default]
    if missing and set(missing).issubset(bound.shortcut.asked_options):
        labels = [f"**{_label(name)}**" for name in missing]
        return Refusal(f"Fill in {join_words(labels)}.")
    return Refusal(f"That needs more than this form asks. Type `/{bound.shortcut.command}`.")


def _option_from(parameter: Parameter, answer: str, actor: Actor) -> object:
    if parameter.choices:
        for choice in parameter.choices:
            if str(choice.value) == answer:
                return choice.value
        raise Refusal(f"**{_label(parameter.name)}** no longer has that choice. Pick another.")
    if parameter.type is OptionType.boolean:
        return answer == "True"
    if parameter.type is OptionType.user:
        member = int(MENTION.findall(answer)[0])
        return PickedMember(member, actor.mentioned[member], bot=member in actor.mentioned_bots)
    if parameter.type is OptionType.integer:
        return _whole_number(parameter, answer)
    return answer


def _whole_number(parameter: Parameter, answer: str) -> int:
    lowest = parameter.min_value
    if lowest is None:
        lowest = -LARGEST_NUMBER
    highest = parameter.max_value
    if highest is None:
        highest = LARGEST_NUMBER

    digits = plain(answer)  # Turns look-alikes such as ３ and − into ASCII.
    if WHOLE_NUMBER.fullmatch(digits) and lowest <= int(digits) <= highest:
        return int(digits)
    raise Refusal(
        f"**{_label(parameter.name)}** is a whole number from {lowest:,} to {highest:,}, "
        f"not {quote(answer)}."
    )


# A refusal lists the answers, so the form can be filled in again with nothing stored.


def with_answers_listed(reason: str, answers: Answers) -> str:
    """List the answers under a refusal's reason, as far as they fit in one message."""
    if not answers:
        return reason
    text = join_lines(reason, "You had filled in:")
    for name, answer in answers.items():
        # Members from a menu stay as mentions, so that Discord shows their names and not their ids.
        shown_answer = answer if MENTIONS_ONLY.fullmatch(answer) else escape(answer)
        longer_text = join_lines(text, f"- {name}: {shown_answer}")
        if fits(longer_text, MAX_BODY):
            text = longer_text
    return text


def answers_echoed_in(refusal_text: str) -> Answers:
    """Read back the answers that `with_answers_listed` listed."""
    answers = {}
    for row in ECHOED_ANSWER.finditer(refusal_text):
        answers[row["option"]] = unformatted(row["answer"])
    return answers
