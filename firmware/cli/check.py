"""`blackjack check`: validates the config and prints the settings in force."""

import json
from pathlib import Path

import click
import msgspec

from engine.odds.edge import player_return
from firmware.cli.options import config_option, json_option, load_config
from firmware.config.location import find_config
from firmware.config.problems import printable
from firmware.config.schema import Config
from firmware.config.settings import SECTIONS
from firmware.config.values import spell


@click.command()
@config_option
@json_option
def check(config_path: Path | None, as_json: bool) -> None:
    """Check the config, and print the settings in force and the house edge."""
    path = find_config(config_path)
    config = load_config(path)
    percent = 100 * player_return(config.table)
    if as_json:
        odds = {"player_return_percent": percent}
        click.echo(json.dumps({**msgspec.to_builtins(config), "odds": odds}, indent=2))
        return
    _print_settings(config)
    verdict = f"{path} is valid." if path else "There is no config file: these are the defaults."
    click.secho(f"\n# {printable(verdict)}", fg="green")
    _print_odds(percent)


def _print_settings(config: Config) -> None:
    """As YAML, so that the output is itself a config."""
    for section, settings in SECTIONS.items():
        click.secho(f"{section}:", bold=True)
        for setting in settings:
            value = setting.value_in(config)
            line = f"  {setting.key}: {spell(setting, value)}"
            if value == setting.default:
                click.echo(line)
            else:
                click.secho(f"{line:<29} # default: {spell(setting, setting.default)}", fg="cyan")


def _print_odds(percent: float) -> None:
    click.echo(f"# Exact return from a fresh shoe, with best play: {percent:+.3f}% of the bet.")
    if percent > 0:
        click.secho("# This table favours the player.", fg="yellow", bold=True)
    else:
        click.echo(f"# The house keeps ${-percent:.2f} of every $100 in opening bets.")
