"""A contract for import-linter that finds the games itself, so that a new one is held to it too."""

from importlinter import Contract, ContractCheck, output


def within(module, package):
    return f"{module}.".startswith(f"{package}.")


class GamesApart(Contract):
    """Nothing but `bot.games.<game>` and `rules.<game>` themselves imports either."""

    def check(self, graph, verbose):
        strays = []
        for game in graph.find_children("bot.games"):
            own = game, game.replace("bot.games", "rules")
            inside = {module for module in graph.modules if any(within(module, x) for x in own)}
            strays += [
                f"{importer} imports {module}"
                for module in sorted(inside)
                for importer in sorted(graph.find_modules_that_directly_import(module) - inside)
            ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(stray)
