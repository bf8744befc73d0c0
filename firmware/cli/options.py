"""What the commands share."""

from collections.abc import Sequence
from pathlib import Path

import click

from firmware.config.location import find_config
from firmware.config.problems import ConfigError, printable
from firmware.config.reader import read_config
from firmware.config.schema import Config


class UserError(click.ClickException):
    """A user's mistake: one message on stderr, and no traceback."""

    exit_code = 2

    def format_message(self) -> str:
        return "\n".join(map(printable, self.message.split("\n")))


config_option = click.option(
    "--config",
    "config_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The settings file. Default: ./config.yaml, then the installed one, then built-in ones.",
)
state_option = click.option(
    "--state",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that holds the saves.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def refuse_missing(config_path: Path | None) -> None:
    """For commands that can do without a good config: a name with no file is still a slip."""
    if config_path and not config_path.exists():
        load_config(config_path)


def load_config(config_path: Path | None, changes: Sequence[tuple[str, str]] = ()) -> Config:
    """The settings in force, given the `--config` option and any `--set`."""
    try:
        return read_config(find_config(config_path), changes=changes)
    except ConfigError as error:
        count = len(error.problems)
        raise UserError(f"{count} problems\n{error}" if count > 1 else str(error)) from None
