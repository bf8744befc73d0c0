"""The keys that stand for the cabinet's buttons, in the window and the terminal alike."""

from hal.board import Button

LABELS = {button: button.upper() for button in Button} | {
    Button.UP: "BET UP",
    Button.DOWN: "BET DOWN",
}
MAIN_KEYS = {
    Button.UP: "up",
    Button.DOWN: "down",
    Button.HIT: "h",
    Button.STAND: "s",
    Button.DOUBLE: "d",
    Button.SPLIT: "p",
}
BUTTON_FOR_KEY = {
    **{key: button for button, key in MAIN_KEYS.items()},
    **{str(place): button for place, button in enumerate(Button, 1)},
    "enter": Button.HIT,
    "space": Button.HIT,
}
QUIT_KEYS = ("q", "escape")
MUTE_KEY = "m"
