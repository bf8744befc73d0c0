#!/bin/sh
# Runs before the game: opens its devices to it, checks and mounts the saves, and does the upkeep.
set -u

CARD=/boot/firmware
STORE=/var/lib/private
NEWS=/run/blackjack-image
PARTITION=$(findmnt --noheadings --output SOURCE $CARD | sed 's/1$/2/')

# What 99-blackjack.rules does where there is udev.
open_devices() {
    chgrp gpio /dev/gpiochip*
    chgrp spi /dev/spidev*
    chgrp hwrng /dev/hwrng
    chmod 660 /dev/gpiochip* /dev/spidev*
    chmod 640 /dev/hwrng
}

# With -p, e2fsck makes only the repairs that can lose nothing; 4 or more means that others remain.
mount_saves() {
    e2fsck -f -p "$PARTITION"
    # nodelalloc puts the log on the card within five seconds, and not thirty.
    [ $? -lt 4 ] && mount -t ext4 -o noatime,noexec,nodelalloc,errors=remount-ro "$PARTITION" $STORE
}

open_devices
if ! mount_saves; then
    touch $NEWS/saves-damaged
    # Somewhere for the game to start in, so that it can say what is wrong.
    mount -t tmpfs tmpfs $STORE
fi
chmod 700 $STORE
exec /usr/lib/blackjack/upkeep.sh $CARD $STORE $NEWS "$PARTITION"
