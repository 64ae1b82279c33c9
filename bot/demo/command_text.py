"""Read a command as the manual prints it, such as `/clock new name:Alarm segments:6`."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from discord import AppCommandOptionType as OptionType
from discord.app_commands import Command, Parameter

from bot.table.text import fold, join_words, plain
from bot.table.typed import nearest

BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
LARGEST_NUMBER = 2**53  # Discord's limit
STARTS_WITH_OPTION = re.compile(r"\w+:")  # `size:6`, whether or not there is such an option
# Finds what may be a misspelt option, such as `visiblity` in `Mole visiblity:hidden`.
LIKE_AN_OPTION = re.compile(
    r"[^\s,] +"  # `e `: the end of a word, but not the comma in a list such as `dex:3, wits:2`
    r"([a-z_]{4,})"  # `visiblity`
    r":\S"  # `:h`, with no space after the colon
)
# Finds `size:6` or `Clan: Brujah` inside an option's text, but not a link's `https://`.
WORD_WITH_COLON = re.compile(
    r"(?<=\s)"  # after a space
    r"(?P<word>[A-Za-z_]{2,})"  # `Clan`
    r":(?!//)"  # a colon, but not a link's
    r"(?P<gap> *)"
    r"(?P<value>[^\s,]+)"  # `Brujah`, up to a space or a comma
)
OPTIONS_THAT_TAKE_A_NAME = {"name", "rename", "group"}
OPTION_THAT_TAKES_A_SHEET = "traits"
WORD_START = r"(?<![^\s,])"  # At the start of the text, or after a space or a comma.


class Unreadable(Exception):
    """The text is no valid command. The message says what to type instead."""


class OpensForm(Unreadable):
    """The command is valid, but opens a form. The demo page shows none for a typed command."""


class Member(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def mention(self) -> str: ...


class TypedOption(NamedTuple):
    name: str
    """As it was typed, in any case."""
    text: str
    """Everything between its colon and the next option, with any spaces at either end."""


def read_command(
    text: str, commands: Mapping[str, Command[Any, ..., Any]], members: Sequence[Member]
) -> tuple[str, dict[str, Any]]:
    """Return the command's full name, such as "clock new", and its options' values by name."""
    text = text.strip().strip("`").removeprefix("/")
    command = _command_named(text, commands)
    options = {option.name: option for option in commands[command].parameters}

    after_name = _without_first_words(text, word_count=len(command.split()))
    loose_text, typed_options = _split_at_options(after_name, options)
    # These refuse, and do not guess, because a wrong guess at an option can leak a secret.
    _refuse_misspelt_options(loose_text, typed_options, options)
    _refuse_options_that_may_be_text(typed_options, options)
    texts = _texts_by_option(command, loose_text.strip(), typed_options, options)
    _refuse_unknown_options(command, texts, commands)

    values = {}
    for name, typed in texts.items():
        if typed:
            values[name] = _read_value(options[name], typed, members)
    return command, values


def _without_first_words(text: str, word_count: int) -> str:
    pieces = text.split(maxsplit=word_count)
    if len(pieces) <= word_count:
        return ""
    return pieces[-1]


def _split_at_options(text: str, names: Collection[str]) -> tuple[str, list[TypedOption]]:
    """Return the loose text before the first `name:`, and each option that follows."""
    if not names:
        return text, []
    any_name = "|".join(names)
    # ` Alarm segments:6 group:City` splits into ` Alarm`, `segments`, `6`, `group` and `City`.
    loose_text, *pieces = re.split(rf"\s({any_name}):", f" {text}", flags=re.IGNORECASE)
    typed_options = []
    for index in range(0, len(pieces), 2):
        typed_options.append(TypedOption(name=pieces[index], text=pieces[index + 1]))
    return loose_text, typed_options


def _texts_by_option(
    command: str,
    loose_text: str,
    typed_options: Sequence[TypedOption],
    options: Mapping[str, Parameter],
) -> dict[str, str]:
    """Return each option's text by its name. Refuse a repeated option or a missing required one.

    The loose text goes to the first required option, as it does in Discord.
    """
    texts = {typed.name.lower(): typed.text.strip() for typed in typed_options}
    has_repeats = len(texts) < len(typed_options)
    required = [name for name, option in options.items() if option.required]
    if loose_text:
        is_first_required_free = bool(required) and required[0] not in texts
        starts_with_unknown_option = bool(STARTS_WITH_OPTION.match(loose_text))
        if not is_first_required_free or starts_with_unknown_option:
            raise Unreadable(f"/{command} has no place for “{loose_text}”. {_usage(options)}")
        texts[required[0]] = loose_text
    if has_repeats:
        raise Unreadable(f"Give each option of /{command} once.")
    for name in required:
        if not texts.get(name):
            raise Unreadable(f"/{command} needs {name}. {_usage(options)}")
    return texts


def _refuse_misspelt_options(
    loose_text: str, typed_options: Sequence[TypedOption], options: Mapping[str, Parameter]
) -> None:
    texts = [loose_text] + [typed.text for typed in typed_options]
    for text in texts:
        for word in LIKE_AN_OPTION.findall(text):
            meant = nearest(word, options)
            if meant:
                raise Unreadable(f"There is no option “{word}:”. Did you mean {meant}:?")


def _refuse_options_that_may_be_text(
    typed_options: Sequence[TypedOption], options: Mapping[str, Parameter]
) -> None:
    """Refuse `note:mind the pool: it is deep`, where `pool:` may be part of the note.

    The sign of that is a space after its colon, where the option before it had none.
    """
    for earlier, later in pairwise(typed_options):
        option = options[earlier.name.lower()]
        takes_free_text = option.type is OptionType.string and not option.choices
        earlier_has_no_space = earlier.text != "" and not earlier.text[0].isspace()
        later_has_space = later.text[:1].isspace()
        if takes_free_text and earlier_has_no_space and later_has_space:
            raise Unreadable(
                f"Is “{later.name}:” an option, or part of {earlier.name}? For the option, leave "
                "out the space after its colon. Otherwise pick the command from the list that / "
                "opens."
            )


def _refuse_unknown_options(
    command: str, texts: Mapping[str, str], commands: Mapping[str, Command[Any, ..., Any]]
) -> None:
    """Refuse an option that this command does not have, which was read as another option's text."""
    options = {option.name: option for option in commands[command].parameters}
    options_anywhere: set[str] = set()
    for other_command in commands.values():
        options_anywhere.update(option.name for option in other_command.parameters)

    for name, text in texts.items():
        for found in WORD_WITH_COLON.finditer(text):
            if _is_meant_as_option(found, name, options_anywhere):
                raise Unreadable(
                    f"/{command} has no option “{found['word']}:”. {_usage(options)} If it is "
                    f"part of {name}, pick the command from the list that / opens."
                )


def _is_meant_as_option(
    found: re.Match[str], inside_option: str, options_anywhere: Collection[str]
) -> bool:
    """Tell `hidden:True` or `size:6` from ordinary text, such as `Clan: Brujah` or `dex:3`.

    `found` is a `word:value` in the text of the option `inside_option`. `options_anywhere` are the
    names of all the commands' options.
    """
    word = found["word"]
    value = found["value"].lower()
    is_true_or_false = value in ("true", "false")
    has_space_after_colon = bool(found["gap"])
    is_spelt_like_an_option = word.islower()
    if has_space_after_colon:  # `hidden: true` is an option, but `Awake: true` is text.
        return is_spelt_like_an_option and is_true_or_false
    if inside_option == OPTION_THAT_TAKES_A_SHEET:  # A sheet is full of pairs such as `dex:3`.
        return is_true_or_false
    if value in BOOLEANS:  # Yes and no count here, as well as true and false.
        return True
    if inside_option in OPTIONS_THAT_TAKE_A_NAME:  # A name seldom has a pair such as `size:6`.
        return is_spelt_like_an_option or word.lower() in options_anywhere
    return word in options_anywhere  # In other text, `note:x` is an option but `Note:x` is not.


def _command_named(text: str, names: Collection[str]) -> str:
    """Return the command, of one word or two, with which the text starts."""
    words = text.lower().split()
    first_word = " ".join(words[:1])
    first_two_words = " ".join(words[:2])
    if first_two_words in names:
        return first_two_words
    if first_word in names:
        return first_word

    subcommands = [f"/{name}" for name in names if name.split()[0] == first_word]
    if subcommands:
        raise Unreadable(f"That is one of {join_words(subcommands, 'or')}.")
    meant = nearest(first_two_words, names)
    if meant:
        raise Unreadable(f"There is no such command. Did you mean /{meant}?")
    raise Unreadable("There is no such command. Try /help.")


def _usage(options: Mapping[str, Parameter]) -> str:
    if not options:
        return "It takes no options."
    names = [f"{name}:" for name in options]
    return f"It takes {join_words(names)}"


def _read_value(option: Parameter, typed: str, members: Sequence[Member]) -> Any:
    if option.choices:
        return _read_choice(option, typed)
    match option.type:
        case OptionType.string:
            return _with_mentions(typed, members)
        case OptionType.integer | OptionType.number:
            return _read_number(option, typed)
        case OptionType.boolean:
            return _read_boolean(option, typed)
        case OptionType.user:
            return _read_member(option, typed, members)
    raise Unreadable(f"To give {option.name}, pick the command from the list that / opens.")


def _read_choice(option: Parameter, typed: str) -> Any:
    for choice in option.choices:
        if fold(typed) in (fold(choice.name), fold(str(choice.value))):
            return choice.value
    values = [choice.value for choice in option.choices]
    raise Unreadable(f"{option.name} is {join_words(values, 'or')}.")


def _with_mentions(typed: str, members: Sequence[Member]) -> str:
    """Turn each `@Ana` that starts a word into a mention, as if it were picked from a list."""
    for member in members:
        typed = re.sub(rf"{WORD_START}@{member.name}\b", member.mention, typed, flags=re.IGNORECASE)
    return typed


def _read_boolean(option: Parameter, typed: str) -> bool:
    if fold(typed) not in BOOLEANS:
        raise Unreadable(f"{option.name} is True or False.")
    return BOOLEANS[fold(typed)]


def _read_member(option: Parameter, typed: str, members: Sequence[Member]) -> Member:
    wanted = fold(typed).removeprefix("@")
    for member in members:
        if fold(member.name) == wanted:
            return member
    names = [f"@{member.name}" for member in members]
    raise Unreadable(f"{option.name} is {join_words(names, 'or')}.")


def _read_number(option: Parameter, typed: str) -> float:
    low = -LARGEST_NUMBER if option.min_value is None else option.min_value
    high = LARGEST_NUMBER if option.max_value is None else option.max_value
    parse = int if option.type is OptionType.integer else float
    with suppress(ValueError):
        number = parse(plain(typed))  # `plain` turns look-alikes, such as ３ and −, into ASCII.
        if low <= number <= high:
            return number
    if option.min_value is None:
        raise Unreadable(f"{option.name} is a number, not “{typed}”.")
    raise Unreadable(f"{option.name} is a number from {low:,.0f} to {high:,.0f}, not “{typed}”.")
