"""What a Metaforce sheet calls things. Each player names their own Metaphors."""

from bot.table.vocabulary import Vocabulary, name_list

METAPHOR_HEADINGS = name_list("Metaphors, Metaphor")

VOCABULARY = Vocabulary(groups={"Defense": name_list("Evasion")}, lists=METAPHOR_HEADINGS)
