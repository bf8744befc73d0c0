"""The machine: buttons, panel, entropy, flash and the rest, real or mock. No blackjack here."""
