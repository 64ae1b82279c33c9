"""A whole Vampire sheet, made up for the tests in the style of those posted on forums."""

VAMPIRE = """**Name:** Vera
**Clan:** Brujah
**Generation:** 9th
**Nature:** Rebel
**Concept:** Dock steward

=== ATTRIBUTES ===
Physical: Strength ●●●○○, Dexterity ●●●○○, Stamina ●●○○○
Social: Charisma ●●●○○, Manipulation ●●○○○, Appearance ●●○○○
Mental: Perception ●●○○○, Intelligence ●●○○○, Wits ●●●○○

=== ABILITIES ===
Talents
Alertness 2
Brawl 4 (Throws)
Dodge 2
Streetwise 3
Skills
Animal Ken 1
Drive 2
Firearms 1
Knowledges
Law 1
Politics 2

Disciplines: Celerity 1, Potence 2, Flight 1
Backgrounds: Allies 2, Resources 1
Virtues: Conscience 3, Self-Control 2, Courage 5
Merits: Eat Food (1pt)
Flaws: Nightmares
Humanity 6
Willpower 6/6
Blood Pool 11/14
Armor 1
"""
