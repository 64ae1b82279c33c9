"""Store the questions that reading a sheet has raised, until the member answers."""

from typing import Annotated, ClassVar

from pydantic import Field

from bot.features.characters.reader.values import MAX_DOUBTFUL, Doubtful
from bot.table.character import SheetPart
from bot.table.text import MAX_FORM_TEXT

MAX_STORED_FORM_TEXT = 2 * MAX_FORM_TEXT  # What a form can hold, with room to spare.
FormText = Annotated[str, Field(max_length=MAX_STORED_FORM_TEXT)]


class SheetQuestion(SheetPart):
    """The base class of a question about a sheet, which waits for a press on its buttons."""

    noun: ClassVar[str] = "question about a sheet"

    @property
    def is_open(self) -> bool:
        """Return False, so that the question is loaded only when one of its buttons is pressed."""
        return False


class OfferedRatings(SheetQuestion):
    """Ratings that the sheet's parser was not sure of. The member may tick those to keep."""

    kind: str = "offered-ratings"
    sheet_ids: tuple[str, ...] = ()
    """The sheets that get the kept ratings. One text may have been for several characters."""
    ratings: Annotated[tuple[Doubtful, ...], Field(max_length=MAX_DOUBTFUL)] = ()
    keeps_points: bool = False
    """Whether they came from a file, which may be old and so must not reset a track's points."""


class RenamedInForm(SheetQuestion):
    """The edits from a sheet's form in which the Name line was changed.

    They wait here until the member says whether to rename the character or to make a new one.
    """

    kind: str = "renamed-in-form"
    shown: FormText = ""
    """The form's text as it opened."""
    typed: FormText = ""
    """The form's text as it came back."""
    is_answered: bool = False
    """Once it is, both texts are emptied and the question's buttons refuse."""
