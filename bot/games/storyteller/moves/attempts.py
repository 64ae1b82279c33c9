"""Make a `/wod` roll, and repeat it.

Two buttons repeat a roll. Try again follows a failure, and raises the difficulty by 1 each time.
Roll again makes the same roll afresh. A `Task` keeps the count of failures under a name.

An `Attempt` is the roll as it was typed, and a `throw` is its dice once they have fallen. Its
`purpose` holds all that is needed to apply the result, now or after `/amend`.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

from bot.features.again.moves import plain_roll
from bot.features.clocks.moves.clock_ticks import advance
from bot.features.clocks.moves.lookup import find_clock
from bot.features.clocks.trackers import Clock
from bot.features.fights.trackers import fight_of
from bot.features.secret_rolls.moves import Secrecy
from bot.games.storyteller.moves import kept_rolls, multiple, pools, throws, weapons
from bot.games.storyteller.moves.declarations import action_for_plain_roll, take_declared_action
from bot.games.storyteller.moves.throws import RolledPool
from bot.games.storyteller.moves.turn_text import extended_action_named
from bot.games.storyteller.trackers.attempts import Attempt, Retry, Task
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.kept_rolls import ForAttempt, ForCall
from bot.games.storyteller.trackers.pools import PreparedPool, TypedPool
from bot.table.refusal import Refusal
from bot.table.rights import acting_as, shown_name
from bot.table.rollers import Roller, RollResult, Spendable
from bot.table.seen import OUT_OF_DATE, Outdated
from bot.table.table import Table
from bot.table.text import bold, count, join_words, read_name, read_number, unquote
from bot.table.typed import refuse_near_miss
from bot.table.values import Person
from rules import RuleError
from rules.storyteller import Result, retry_difficulty

MIN_DIFFICULTY = 2
MAX_DIFFICULTY = 10
MAX_HOLDERS_LISTED = 25


def roll(
    table: Table,
    attempt: Attempt,
    secret: Secrecy | None,
    *,
    clock_name: str | None,
    character: str | None,
    note: str | None,
) -> None:
    """Roll a `/wod` pool. Count its failures if it names a task, and tick any clock by it."""
    who = acting_as(table, character)
    clock = None
    if clock_name is not None:
        if secret:
            raise Refusal("A secret roll cannot tick a clock. Leave out `secret` or `clock`.")
        clock = find_clock(table, clock_name)
        attempt = attempt.but(clock_id=clock.id)
    is_for_hidden_clock = clock is not None and clock.visibility == "hidden"
    attempt = attempt.but(is_secret=bool(secret) or is_for_hidden_clock)
    if attempt.task is not None:
        _check_task(table, attempt.task, is_secret=attempt.is_secret)

    if _roll_for_declared_extended_action(table, who, attempt, note):
        return
    make_roll = partial(_roll_attempt, table, who, attempt, note=note)
    if is_for_hidden_clock:  # Players must not learn of the clock, so the roll is for the GMs.
        with table.secretly():
            table.note(note)  # For any other roll, `plain_roll` quotes the note.
            make_roll()
        return
    # `plain_roll` calls `make_roll` at once, in secret if asked, and then may offer Roll again.
    plain_roll(table, "wod", who, attempt, secrecy=secret, note=note, roll=make_roll)


def _roll_for_declared_extended_action(
    table: Table, who: Person, attempt: Attempt, note: str | None
) -> bool:
    """Roll toward an extended action, if the pool's text names one, and return whether it did.

    The character must have declared an action of that name for their turn. A roll that is secret,
    or is for a task or a clock, never counts toward an extended action.
    """
    if attempt.is_secret or attempt.task or attempt.clock_id:
        return False
    declared = action_for_plain_roll(table, who, attempt.typed.text)
    if declared is None or extended_action_named(table, declared.action.name) is None:
        return False
    pools.take_note(table, attempt.typed, note)  # Quotes any `# note` in the text, then `note`.
    prepared = take_declared_action(table, who, attempt.typed, is_repeat=False)
    assert prepared  # The same action was found above.
    prepared = pools.pay_willpower(table, who, prepared)
    multiple.roll_actions(table, who, [declared.action.but(reduced_pool=prepared)])
    return True


def _check_task(table: Table, typed_name: str, *, is_secret: bool) -> None:
    """Refuse a task for a secret roll, or one that is named like an open extended action."""
    if is_secret:
        raise Refusal("A secret roll keeps no retry count. Leave out `secret` or `task`.")
    name, _is_quoted = unquote(typed_name)
    namesakes = table.seen.named(Extended, name)
    if namesakes:
        action = namesakes[0]
        message = f"{action} is an extended action, so nothing was rolled. Press **Roll** for it."
        raise Outdated(message, action, table.seen)  # This refusal also shows the action's card.


def _roll_attempt(
    table: Table, who: Person, attempt: Attempt, *, note: str | None = None, is_repeat: bool = False
) -> bool:
    """Roll the attempt, and return whether Roll again may follow.

    `is_repeat` is for Roll again itself, which spends no Willpower and never leaves wounds out.
    """
    task_name = ""
    task = None
    if attempt.task is not None:
        task_name = _read_task_name(table, who, attempt.task)
        task = _stored_task(table, who, task_name)
    if task:
        _refuse_if_barred(task)

    typed = attempt.typed
    if is_repeat:
        typed = typed.but(ignores_wounds=False, willpower=False)
    # In a fight, the text may name an action that the character declared for this round.
    declared_pool = take_declared_action(table, who, typed, is_repeat=is_repeat)
    takes_declared_action = declared_pool is not None
    prepared = declared_pool or pools.prepare(table, who, typed)

    is_combat = attempt.combat or prepared.combat or fight_of(table, who) is not None
    # There is no Try again in combat, in secret, or for a roll that cannot botch, such as soak.
    counts_failures = not (is_combat or prepared.pool.no_botch or attempt.is_secret)
    failures = 0
    if task and counts_failures:  # Read the pool again, now with the task's own difficulty.
        prepared = _prepare_for_task(table, who, typed, task)
        task_name = task.name  # As it was first spelt.
        failures = task.failures

    # A declared action keeps any Willpower that it was declared with.
    if is_repeat and not takes_declared_action:
        prepared = prepared.without_willpower()
    prepared = pools.pay_willpower(table, who, prepared)
    pools.take_note(table, typed)  # Quotes any `# note` in the pool's text.

    purpose = ForAttempt(
        attempt=attempt,
        base_difficulty=prepared.pool.difficulty,
        task_name=task_name,
        had_task=task is not None,
        counts_failures=counts_failures,
        failures=failures,
        is_combat=is_combat,
        is_declared=takes_declared_action,
        note=note,
    )
    return _throw_and_count(table, who, prepared, purpose)


def _stored_task(table: Table, who: Person, name: str) -> Task | None:
    """Return the character's task of that name, or None if the table keeps none."""
    return table.in_same_slot(Task(name=name, holder=who))


def _read_task_name(table: Table, who: Person, text: str) -> str:
    """Read a task's name. Refuse a new one that looks like a typo, unless it is in quotes."""
    name, is_quoted = unquote(text)
    name = read_name(name, "task name")
    if not is_quoted and not table.named(Task, name):
        own_task_names = [task.name for task in table.held_by(Task, who)]
        refuse_near_miss(name, own_task_names, "task")
    return name


def _refuse_if_barred(task: Task) -> None:
    if task.is_barred:
        raise Refusal(
            f"A botch shut {task} for {task.holder}. A GM can reopen it with `/retry clear`."
        )


def _prepare_for_task(table: Table, who: Person, typed: TypedPool, task: Task) -> PreparedPool:
    """Read a pool for another try at a task, at its difficulty before failures are added."""
    prepared = pools.prepare(table, who, typed, task.difficulty)
    # A player who types the raised difficulty has added the failures, which must not count twice.
    if prepared.pool.difficulty == task.next_difficulty:
        return prepared.at_difficulty(task.difficulty)
    return prepared


def _throw_and_count(
    table: Table, who: Person, prepared: PreparedPool, purpose: ForAttempt
) -> bool:
    """Roll at a difficulty that failures have raised, and return whether Roll again may follow."""
    if purpose.task_name and purpose.counts_failures:
        # If the table has no room to store the task, refuse before any dice fall.
        task = table.stored_or(Task(name=purpose.task_name, holder=who))
        table.require_free_name_and_room(task)
    difficulty = retry_difficulty(purpose.base_difficulty, purpose.failures)
    throw = throws.roll(table, who, prepared.at_difficulty(difficulty))
    with kept_rolls.keeping_for_amend(table, purpose, [throw]):
        return count_roll(table, purpose, throw)


def count_roll(table: Table, purpose: ForAttempt, throw: RolledPool) -> bool:
    """Say a throw's result, and update any clock or task. Return whether Roll again may follow."""
    result = throw.result
    clock = table.get(Clock, purpose.attempt.clock_id)
    _say_verdict(table, purpose, throw, clock)
    if clock and result.successes:
        advance(table, clock, result.successes)
    if purpose.counts_failures:
        throws.tell_throw(table, throw, _retry_note(purpose, throw))
        _record_try(table, purpose, throw)
        return result.successes > 0  # A failure gets Try again instead, and a botch gets neither.

    # The roll offers no Try again, and any earlier failures at its task did not make it harder.
    difficulty_note = ", no retry penalty" if purpose.had_task else ""
    throws.tell_throw(table, throw, difficulty_note)
    may_expect_retry = purpose.had_task or result.failed
    if purpose.is_combat and may_expect_retry:
        table.say.small_print("combat")  # This small print tells the player why there is no retry.
    # A botch may not be rolled again, and a declared action has now been used up.
    return not result.botches and not purpose.is_declared


def _say_verdict(table: Table, purpose: ForAttempt, throw: RolledPool, clock: Clock | None) -> None:
    verdict = f"{shown_name(table, throw.who)}: **{throws.verdict(throw.result)}**"
    if purpose.task_name:
        verdict += f" at {bold(purpose.task_name)}"
    # A GM may have hidden the clock since the first try, and then players must not read its name.
    if clock and (clock.visibility != "hidden" or table.is_speaking_secretly):
        verdict += f" for {clock}"
    table.say.verdict(verdict, throws.tone(throw.result))


def _record_try(table: Table, purpose: ForAttempt, throw: RolledPool) -> None:
    """Offer Try again after a failure, and bring any task up to date."""
    pool_at_base_difficulty = throw.prepared_pool.at_difficulty(purpose.base_difficulty)
    retry = Retry(
        holder=throw.who,
        failed_pool=pool_at_base_difficulty.without_willpower(),
        task=purpose.task_name,
        failures=purpose.failures + 1,
        attempt=purpose.attempt,
    )
    if throw.result.failed:  # A botch does not count as `failed`, and gets no Try again.
        stored_retry = table.put(retry)
        table.show_buttons(stored_retry)
    if purpose.task_name:
        task = table.stored_or(Task(name=purpose.task_name, holder=throw.who))
        _update_task(table, task.but(difficulty=purpose.base_difficulty), throw.result, retry)


def _retry_note(purpose: ForAttempt, throw: RolledPool) -> str:
    """Explain a raised difficulty, as in " (6 + 2 retries)"."""
    base_difficulty = purpose.base_difficulty
    failures = purpose.failures
    # An amendment may have set a difficulty that is too low to include the failures.
    adds_up = throw.roll.pool.difficulty == retry_difficulty(base_difficulty, failures)
    if not failures or not adds_up:
        return ""
    note = f"{base_difficulty} + {count(failures, 'retry', 'retries')}"
    if base_difficulty + failures > MAX_DIFFICULTY:
        note += f", stops at {MAX_DIFFICULTY}"
    return f" ({note})"


def _update_task(table: Table, task: Task, result: Result, retry: Retry) -> None:
    """Remove the task after a success, count a failure against it, or bar it after a botch."""
    if result.successes:
        table.remove(task)
    elif result.failed:
        table.put(task.but(failures=task.failures + 1, is_barred=False, retry_id=retry.id))
    else:
        table.put(task.but(is_barred=True, retry_id=None))
        table.say.words("No more tries until a GM clears it.")


def try_again(table: Table, retry_id: str, *, willpower: bool = False) -> None:
    """Roll a failed pool again at its raised difficulty. Each Try again button works once."""
    retry = table.get(Retry, retry_id)
    if retry is None:
        raise Refusal("That roll is no longer at this table. Make a new one with `/wod`.")
    if retry.used:
        raise Refusal("That roll has been tried again already.")
    failures = retry.failures
    if retry.task:
        failures = _unchanged_task(table, retry).failures
    table.put(retry.but(used=True))

    who = retry.holder
    attempt = retry.attempt
    prepared = _reread_pool(table, retry).with_willpower(willpower)
    prepared = pools.pay_willpower(table, who, prepared)
    purpose = ForAttempt(
        attempt=attempt,
        base_difficulty=prepared.pool.difficulty,
        task_name=retry.task,
        had_task=bool(retry.task),
        counts_failures=True,
        failures=failures,
    )
    make_roll = partial(_throw_and_count, table, who, prepared, purpose)
    plain_roll(table, "wod", who, attempt, secrecy=None, note=None, roll=make_roll)


def _unchanged_task(table: Table, retry: Retry) -> Task:
    """Return the task, or refuse unless it is open at the difficulty that the button promised."""
    task = _stored_task(table, retry.holder, retry.task)
    if task is None:
        raise Refusal(f"{bold(retry.task)} has been settled since. Start afresh with `/wod`.")
    _refuse_if_barred(task)
    if task.next_difficulty != retry.difficulty:
        raise Outdated(OUT_OF_DATE, task, table.seen)
    return task


def _reread_pool(table: Table, retry: Retry) -> PreparedPool:
    """Read the pool again, since a boost may have begun or ended. Its difficulty stays.

    Spending Willpower and leaving wounds out were for the first roll only.
    """
    try:
        typed = retry.attempt.typed.but(ignores_wounds=False)
        prepared = pools.prepare(table, retry.holder, typed).without_willpower()
        return prepared.at_difficulty(retry.failed_pool.pool.difficulty)
    except (Refusal, RuleError):  # It can no longer be read, so roll the pool as it was stored.
        return retry.failed_pool


def clear(table: Table, name: str, member: Person | None) -> None:
    """Clear a task's failures and any botch, for one member or for all, for `/retry clear`."""
    named_task = table.find(Task, name)  # This refuses a name that no task has.
    table.require_or_become_gm("clear a retry count")
    tasks = table.named(Task, name)  # Each character has a count of their own.
    if member:
        tasks = [task for task in tasks if task.holder.member == member.member]
    if not tasks:
        raise Refusal(f"{member} has no count at {named_task}. See `/retry list`.")
    for task in tasks:
        table.remove(task)
    holders = [task.holder for task in tasks[:MAX_HOLDERS_LISTED]]
    table.say.verdict(f"{table.me} cleared {named_task} for {join_words(holders)}.")


def _prepare_text(table: Table, who: Person, text: str, difficulty: int | None) -> PreparedPool:
    """Read a pool that a call or a macro has stored, and refuse one that cannot be rolled."""
    if difficulty is not None:  # It is read only to refuse a number that is out of range.
        read_number(str(difficulty), "A difficulty", MIN_DIFFICULTY, MAX_DIFFICULTY)
    return pools.prepare(table, who, TypedPool(text=text, difficulty=difficulty))


def _answer_call(table: Table, who: Person, text: str, difficulty: int | None) -> RollResult:
    """Roll a pool that `/call` asked for. The call itself says the verdict and the dice."""
    prepared = _prepare_text(table, who, text, difficulty)
    prepared = pools.pay_willpower(table, who, prepared)
    throw = throws.roll(table, who, prepared)
    kept_rolls.keep_for_amend(table, ForCall(), [throw])
    return answer_to_call(table, throw)


def answer_to_call(table: Table, throw: RolledPool) -> RollResult:
    """Say a throw's small print, and return its verdict and dice for `/call` to announce."""
    throws.explain_throw(table, throw)
    return RollResult(
        f"**{throws.verdict(throw.result)}**", throw.dice_row, throws.tone(throw.result)
    )


def _roll_again(table: Table, who: Person, attempt_fields: Mapping[str, Any]) -> bool:
    """Repeat a stored attempt for Roll again, and return whether to offer that once more."""
    return _roll_attempt(table, who, Attempt(**attempt_fields), is_repeat=True)


# How calls, macros, fights and Roll again make a Storyteller roll.
ROLLER = Roller(
    name="wod",
    require_rollable=_prepare_text,
    roll_for_call=_answer_call,
    roll_again=_roll_again,
    word_for_target="difficulty",
    require_rollable_attack=weapons.check_macro,
    initiative="1d10+dex+wits",
    spendable=Spendable(track_name=pools.WILLPOWER, suffix=" wp"),  # `dex+brawl wp` spends a point.
)
