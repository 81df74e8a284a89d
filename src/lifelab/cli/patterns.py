"""`lifelab run`, `lifelab convert` and `lifelab patterns`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.base.errors import InputError
from lifelab.base.files import STANDARD_STREAM
from lifelab.base.language import Message, say
from lifelab.cli import options, parsing
from lifelab.cli.opening import load_options
from lifelab.cli.outputs import check_file_names, check_plot, despite_failures, print_json, write_all
from lifelab.cli.parsing import warn_unused, was_typed
from lifelab.cli.streams import OutputError, write_output_as_a_file

if TYPE_CHECKING:
    from lifelab import Simulation, Stability
    from lifelab.views.destination import Destination, Style
    from lifelab.views.watch import Watch


@dataclass(frozen=True, slots=True)
class _Goal:
    """Where a run is to end."""

    generations: int | None
    until_stable: bool
    window: int | None

    def __post_init__(self) -> None:
        from lifelab.engines.choice import Method, check_generations
        from lifelab.settle.stable_window import check_window

        check_generations(self.generations or 0, Method.AUTO, None)
        check_window(self.window)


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
            parser=parsing.count,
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
        str | None, Option(metavar="FILE", help="Draw population against generation, as .png or .svg.")
    ] = None,
    rule: options.RuleText = None,
    board: options.BoardSize = None,
    edges: options.EdgesName = None,
    at: options.Position = None,
    add: options.Additions = None,
    density: options.Density = None,
    symmetry: options.Symmetry = None,
    symbols: options.Symbols = None,
    format: options.Format = None,
    colours: options.ColourNames = None,
    cell_size: options.CellSize = None,
    delay: options.Delay = defaults.DELAY,
    settings: options.SettingsFile = None,
    language: options.Language = "en",
) -> None:
    """Advance a pattern, a saved state or a random board, and say what it has become."""
    from lifelab.patterns.soup_specs import SOUP
    from lifelab.patterns.soups import check_seed
    from lifelab.views.destination import Style

    goal = _Goal(generations, until_stable or stable_window is not None, stable_window)
    style = Style(symbols, colours, cell_size, delay)
    written = None if output is None else _format(context, output, format, style, as_json=as_json)
    _warn_of_unused_style(context, written, is_watched=watch)
    if pattern is None:
        seed = check_seed(seed)
        pattern = SOUP + seed
        if board is None and ":" not in (rule or ""):
            board = defaults.BOARD
    else:
        warn_unused(context, "seed", purpose=say("a random start"))
        seed = None
    is_printed = not as_json and output != STANDARD_STREAM
    draws_symbols = is_printed or watch or written == "grid"
    opening = load_options(
        context,
        pattern,
        draws_symbols=draws_symbols,
        rule=rule,
        board=board,
        edges=edges,
        at=at,
        add=add or (),
        density=density,
        symmetry=symmetry,
        symbols=symbols,
    )
    simulation = lifelab.Simulation.open(pattern, engine=engine, threads=threads, memory=memory, **opening)
    if simulation.edges or engine.strip().lower() in ("simd", "blocks"):
        warn_unused(context, "memory", purpose="HashLife")
    destination = _destination(output, written, style) if output is not None and written else None
    check_file_names({"--output": None if output == STANDARD_STREAM else output, "--plot": plot}, prints_json=as_json)
    if plot is not None:
        check_plot(plot)

    first = simulation.generation
    start = simulation.snapshot()
    restarted = partial(lifelab.Simulation, start, generation=first, threads=threads, memory=memory)
    show = partial(_show, simulation, goal, seed=seed, symbols=symbols, as_json=as_json, is_printed=is_printed)
    try:
        if watch:
            save = partial(_save_on_key, context, simulation, destination, format, style)
            stability = _watch(_view(simulation, style, save), restarted(), goal)
        else:
            stability = _advance(simulation, goal)
    except KeyboardInterrupt:
        with despite_failures():
            show(lifelab.Stability(None, None, Message("it was interrupted")) if goal.until_stable else None)
        raise

    elapsed = simulation.generation - first
    steps: list[Callable[[], object]] = []
    if destination and destination.is_animation:
        steps.append(partial(destination.draw, start, elapsed or None))
    elif destination:
        steps.append(partial(destination.write, simulation))
    steps.append(partial(show, stability))
    if plot:
        steps.append(partial(lifelab.plot, restarted(), plot, generations=elapsed))
    write_all(*steps)


def _advance(simulation: "Simulation", goal: _Goal) -> "Stability | None":
    from lifelab.views.run import generation_counter

    last = None if goal.until_stable else simulation.generation + (goal.generations or 0)
    with generation_counter(simulation, last):
        if goal.until_stable:
            return simulation.advance_until_stable(goal.generations, window=goal.window)
        if goal.generations:
            simulation.advance(goal.generations)
    return None


def _view(simulation: "Simulation", style: "Style", save: Callable[[], str]) -> "Watch":
    from lifelab.views.terminal import terminal_console
    from lifelab.views.watch import Watch

    return Watch(
        simulation, terminal_console(), delay=style.delay, symbols=style.symbols, colours=style.colours, save=save
    )


def _watch(view: "Watch", copy: "Simulation", goal: _Goal) -> "Stability | None":
    """A copy of the simulation runs ahead to find the stable phase, so that the view knows where to stop."""
    last = None if goal.generations is None else copy.generation + goal.generations
    stability = _advance(copy, goal) if goal.until_stable else None
    if stability and stability.lifespan is not None:
        last = stability.lifespan
    with suppress(OutputError):  # a terminal that has gone ends the view, as the q key does
        view.run(last)
    return stability


def _save_on_key(
    context: Context, simulation: "Simulation", destination: "Destination | None", format: str | None, style: "Style"
) -> str:
    """Save to the -o file, or else to a new one, and give its name."""
    if destination is None or destination.path == STANDARD_STREAM:
        suffixes = (f"-{number}" if number > 1 else "" for number in count(1))
        names = (f"lifelab-{simulation.generation}{suffix}.rle" for suffix in suffixes)
        path = next(name for name in names if not Path(name).exists())
        destination = _destination(path, _format(context, path, format, style, as_json=False), style)
    destination.write(simulation)
    return destination.path


def _show(
    simulation: "Simulation",
    goal: _Goal,
    stability: "Stability | None",
    *,
    seed: str | None,
    symbols: str | None,
    as_json: bool,
    is_printed: bool,
) -> None:
    from lifelab.settle.stable_window import definition_of_stable
    from lifelab.views.run import print_run

    definition = definition_of_stable(goal.window, on_board=simulation.board is not None)
    if as_json:
        verdict = asdict(stability) | {"definition": definition} if stability else {}
        print_json(simulation.to_dict() | {"seed": seed} | verdict)
    elif is_printed:
        print_run(simulation, stability, definition, seed, symbols)


def convert(
    context: Context,
    pattern: Annotated[str, Argument(metavar="IN", help=options.PATTERN_HELP)],
    output: Annotated[str, Argument(metavar="OUT", help="A file, or - for standard output. Add .gz to compress it.")],
    crop: Annotated[str | None, Option(metavar="X,Y,WxH", help="Keep only the cells in this rectangle.")] = None,
    rotate: Annotated[
        str | None, Option(metavar="DEGREES", help="Then turn it clockwise, by a multiple of 90.")
    ] = None,
    flip: Annotated[str | None, Option(metavar="x|y", help="Then exchange left and right, or top and bottom.")] = None,
    as_json: options.AsJson = False,
    rule: options.RuleText = None,
    board: options.BoardSize = None,
    edges: options.EdgesName = None,
    at: options.Position = None,
    add: options.Additions = None,
    density: options.Density = None,
    symmetry: options.Symmetry = None,
    symbols: options.Symbols = None,
    format: options.Format = None,
    colours: options.ColourNames = None,
    cell_size: options.CellSize = None,
    delay: options.Delay = defaults.DELAY,
    settings: options.SettingsFile = None,
    language: options.Language = "en",
) -> None:
    """Write a pattern in another format, or as a picture."""
    from lifelab.patterns.edits import Edits
    from lifelab.views.destination import Style

    edits = Edits.parse(crop=crop, rotate=rotate, flip=flip)
    style = Style(symbols, colours, cell_size, delay)
    written = _format(context, output, format, style, as_json=as_json)
    _warn_of_unused_style(context, written, is_watched=False)
    opening = load_options(
        context,
        pattern,
        draws_symbols=written == "grid",
        rule=rule,
        board=board,
        edges=edges,
        at=at,
        add=add or (),
        density=density,
        symmetry=symmetry,
        symbols=symbols,
    )
    simulation = edits.applied_to(lifelab.Simulation.open(pattern, **opening))
    if output != STANDARD_STREAM:
        check_file_names({"OUT": output}, prints_json=as_json)
    _destination(output, written, style).write(simulation)
    if as_json:
        print_json(simulation.to_dict() | {"format": written})


def _format(context: Context, path: str, chosen: str | None, style: "Style", *, as_json: bool) -> str:
    """Symbols mean a grid only if they were typed. Those of a settings file must not cost a saved state its rule."""
    from lifelab.formats.writing import format_for

    if path == STANDARD_STREAM and as_json:
        raise InputError("the pattern and --json cannot both go to standard output")
    return format_for(path, chosen, style.symbols if was_typed(context, "symbols") else None)


def _destination(path: str, format: str, style: "Style") -> "Destination":
    from lifelab.views.destination import Destination

    if path == STANDARD_STREAM:
        write_output_as_a_file()
    return Destination(path, format, style)


def _warn_of_unused_style(context: Context, format: str | None, *, is_watched: bool) -> None:
    from lifelab.formats.writing import PICTURES

    if format not in PICTURES:
        warn_unused(context, "cell_size", purpose=say("a picture"))
    if is_watched:
        return
    if format is None:
        warn_unused(context, "format", purpose=say("the file that -o names"))
    if format not in PICTURES:
        warn_unused(context, "colours", purpose=say("a picture or run --watch"))
    if format != "gif":
        warn_unused(context, "delay", purpose=say("a GIF or run --watch"))


def patterns(
    name: Annotated[
        str | None, Argument(metavar="NAME", help="A name, such as glider or snark, or a group, such as guns.")
    ] = None,
    as_json: options.AsJson = False,
    language: options.Language = "en",
) -> None:
    """List the named colonies that come with lifelab, or describe one."""
    from lifelab.patterns.library import Colony, look_up
    from lifelab.views.library import print_colonies, print_colony

    found = look_up(name)
    if as_json:
        result = found.to_dict() if isinstance(found, Colony) else {"patterns": [colony.to_dict() for colony in found]}
        print_json(result)
    elif isinstance(found, Colony):
        print_colony(found)
    else:
        print_colonies(found)
