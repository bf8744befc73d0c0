"""What shows while a change is not yet on flash."""

from firmware.screens.screen import Keys, Screen
from firmware.view import Picture, TextView


class Saving(Screen):
    """The last picture, with no live key, for the moment that a save takes."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture

    @property
    def busy(self) -> bool:
        return True

    def keys(self) -> Keys:
        return {}

    def picture(self, now: float) -> Picture:
        return self._picture


class SaveFault(Screen):
    def __init__(self, fault: str) -> None:
        self.fault = fault

    @property
    def name(self) -> str:
        return "fault"

    def keys(self) -> Keys:
        return {}

    def picture(self, now: float) -> Picture:
        return TextView("Cannot save", "", self.fault)
