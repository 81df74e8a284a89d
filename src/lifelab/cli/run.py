"""`lifelab run`."""

import json
from dataclasses import asdict
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.base.errors import notify
from lifelab.cli import numbers, options, outputs

if TYPE_CHECKING:
    from lifelab.views.destination import Destination


@options.also_taking(options.opening, options.saving, options.settings_file)
def run(
    context: Context,
    pattern: Annotated[
        str | None, Argument(metavar="PATTERN", help=f"{options.PATTERN_HELP} A random board if not given.")
    ] = None,
    generations: Annotated[
        int | None,
        Option(
            "--generations",
            "-g",
            metavar="N",
            parser=numbers.count,
            help="How many more to run; with --until-stable, the most.",
        ),
    ] = None,
    until_stable: Annotated[bool, Option("--until-stable", help="Stop at the start of the stable phase.")] = False,
    stable_window: options.StableWindow = None,
    watch: Annotated[bool, Option("--watch", help="Show it running in the terminal.")] = False,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="Save the last state, or a picture, or a GIF of the run."),
    ] = None,
    seed: options.Seed = None,
    engine: Annotated[str, Option(metavar="auto|simd|blocks|hashlife", help="Changes nothing but the speed.")] = "auto",
    threads: options.Threads = None,
    memory: options.Memory = None,
    as_json: options.AsJson = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw population against generation, as .png or .svg.")
    ] = None,
) -> None:
    """Advance a pattern, a saved state or a random board, and say what it has become."""
    from lifelab.engines.boards.stable_window import check_window
    from lifelab.engines.choice import Method, check_generations

    check_generations(generations or 0, Method.AUTO, None)
    until_stable = context.params["until_stable"] = until_stable or check_window(stable_window) is not None
    outputs.check_outputs(context)
    destination = None if output is None else options.destination(context, output)
    simulation, seed = _open(context)
    start, first = simulation.snapshot(), simulation.generation
    try:
        stability = _watch(context, simulation, destination) if watch else _advance(context, simulation)
    except KeyboardInterrupt:
        _show(context, simulation, lifelab.Stability(None, None, "it was interrupted") if until_stable else None, seed)
        raise
    if destination and destination.is_animation:
        destination.draw(start, simulation.generation - first or None)
    elif destination:
        destination.write(simulation)
    _show(context, simulation, stability, seed)
    if plot:
        again = lifelab.Simulation(start, generation=first, memory=memory)
        lifelab.plot(again, plot, generations=simulation.generation - first)


def _open(context: Context) -> tuple["lifelab.Simulation", str | None]:
    """Also gives the seed of a random board."""
    from lifelab.patterns.loading import SOUP
    from lifelab.patterns.soups import check_seed

    given, wishes, seed = context.params, options.load_options(context), None
    source = given["pattern"]
    if source is None:
        seed = check_seed(given["seed"])
        source = SOUP + seed
        if wishes["board"] is None and ":" not in (given["rule"] or ""):
            wishes["board"] = defaults.BOARD
    else:
        idle = ["seed"] if source.startswith(SOUP) else ["seed", "density", "symmetry"]
        for option in filter(partial(options.was_typed, context), idle):
            notify(f"--{option} is for a random start, and has no effect on this pattern.")
    engine, threads, memory = given["engine"], given["threads"], given["memory"]
    return lifelab.Simulation.open(source, engine=engine, threads=threads, memory=memory, **wishes), seed


def _advance(context: Context, simulation: "lifelab.Simulation") -> "lifelab.Stability | None":
    from lifelab.views.run import generation_counter

    generations, until_stable = context.params["generations"], context.params["until_stable"]
    with generation_counter(simulation, None if until_stable else simulation.generation + (generations or 0)):
        if until_stable:
            return simulation.advance_until_stable(generations, window=context.params["stable_window"])
        if generations:
            simulation.advance(generations)
    return None


def _watch(
    context: Context, simulation: "lifelab.Simulation", destination: "Destination | None"
) -> "lifelab.Stability | None":
    from lifelab.views.terminal import terminal_console
    from lifelab.views.watch import Watch

    def save() -> str:
        target = destination
        if target is None or target.path == "-":
            target = options.destination(context, _new_name(simulation))
        target.write(simulation)
        return target.path

    given, stability = context.params, None
    console, generations = terminal_console(), given["generations"]
    view = Watch(
        simulation, console, delay=given["delay"], symbols=given["symbols"], colours=given["colours"], save=save
    )
    until = None if generations is None else simulation.generation + generations
    if given["until_stable"]:
        scout = lifelab.Simulation(simulation.snapshot(), generation=simulation.generation, threads=given["threads"])
        stability = _advance(context, scout)
        until = until if stability is None or stability.lifespan is None else stability.lifespan
    view.run(until)
    return stability


def _new_name(simulation: "lifelab.Simulation") -> str:
    """For the save key when there is no -o. It replaces nothing."""
    names = (f"lifelab-{simulation.generation}{f'-{number}' if number > 1 else ''}.rle" for number in count(1))
    return next(name for name in names if not Path(name).exists())


def _show(
    context: Context, simulation: "lifelab.Simulation", stability: "lifelab.Stability | None", seed: str | None
) -> None:
    from lifelab.engines.boards.stable_window import definition_of_stable
    from lifelab.views.run import print_run

    given = context.params
    definition = definition_of_stable(given["stable_window"], on_board=simulation.board is not None)
    if given["as_json"]:
        verdict = asdict(stability) | {"definition": definition} if stability else {}
        print(json.dumps(simulation.to_dict() | {"seed": seed} | verdict, indent=2))
    elif given["output"] != "-":
        print_run(simulation, stability, definition, seed, given["symbols"])
