"""The `blackjack` command."""

import gc
from importlib import import_module

import click

COMMANDS = ("run", "sim", "check", "doctor", "stats", "odds")


class LazyCommands(click.Group):
    """Imports only the command that runs, so the cabinet never pays for rich, numpy or pygame."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        # Modules are never garbage: looking for some among them slows the start, and later a frame.
        gc.disable()
        command: click.Command = getattr(import_module(f"firmware.cli.{cmd_name}"), cmd_name)
        gc.freeze()
        gc.enable()
        return command


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="blackjack-cabinet")
def main() -> None:
    """A blackjack arcade cabinet for the Raspberry Pi. Try `blackjack sim`."""
