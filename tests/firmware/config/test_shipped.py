"""config.yaml and its reference keep up with the schema."""

import re
from pathlib import Path

import yaml

from firmware.config.reader import read_config
from firmware.config.schema import Config
from firmware.config.settings import SETTINGS

ROOT = Path(__file__).parents[3]
SHIPPED = ROOT / "config.yaml"
REFERENCE = (ROOT / "docs" / "config.md").read_text(encoding="utf-8")


def test_config_yaml_holds_the_defaults():
    assert read_config(SHIPPED) == Config()


def test_config_yaml_lists_every_setting_with_a_comment():
    text = SHIPPED.read_text()
    listed = [f"{name}.{key}" for name, keys in yaml.safe_load(text).items() for key in keys]
    assert listed == list(SETTINGS)
    assert len(re.findall(r"^  \w+: \S+ +# \w", text, re.MULTILINE)) == len(SETTINGS)


def test_the_reference_gives_every_setting_and_its_default():
    documented = {
        f"{section}.{key}": default
        for section, body in re.findall(r"^## `(\w+)`\n(.*?)(?=^## )", REFERENCE, re.M | re.S)
        for key, default in re.findall(r"^\| `(\w+)` \| `(.+?)` \|", body, re.MULTILINE)
    }
    assert documented == {name: each.spell(each.default) for name, each in SETTINGS.items()}


def test_the_references_example_is_valid(read):
    example = re.search(r"```yaml\n(.*?)```", REFERENCE, re.DOTALL)[1]
    assert read(example).table.decks == 6
