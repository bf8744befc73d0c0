#!/bin/busybox sh
# shellcheck shell=dash
# The initramfs: finds the card, picks the newest whole system on it, and starts that.
# No upgrade replaces this file, so it does as little as it can. If it ends, the Pi restarts.

CARD=/card
# hal/image.py reads this folder.
NEWS=/run/blackjack-image

say() { echo "<4>blackjack: $*" >/dev/kmsg; }

# The card's number depends on the board, and on which driver is ready first.
mount_card() {
    for _ in $(seq 1500); do
        for partition in /dev/mmcblk*p1; do
            [ -b "$partition" ] || continue
            mount -t vfat -o ro,noexec,umask=022 "$partition" $CARD
            return
        done
        sleep 0.02
    done
    return 1
}

# Reading a whole upgrade takes seconds, so an empty file records that it has been found sound.
is_whole() {
    local checksum record
    checksum=$(tail -c 64 "$1" | tr -cd 0-9a-f)
    [ ${#checksum} = 64 ] || return 1
    record=$CARD/system/checked-$(stat -c %s-%Y "$1")-$checksum
    [ -e "$record" ] && return
    [ "$(head -c $(($(stat -c %s "$1") - 64)) "$1" | sha256sum)" = "$checksum  -" ] || return 1
    mount -o remount,rw,sync $CARD && touch "$record"
    mount -o remount,ro $CARD
    touch $NEWS/upgrade-done
}

mount_system() {
    mount -t erofs -o loop,ro "$1" /root && say "Starting ${1#"$CARD"/}."
}

mount_newest_system() {
    local upgrade
    set --
    for upgrade in "$CARD"/*.upgrade; do
        [ -f "$upgrade" ] && set -- "$upgrade" "$@"
    done
    for upgrade; do
        is_whole "$upgrade" && mount_system "$upgrade" && return
        say "${upgrade#"$CARD"/} was not copied whole."
        touch $NEWS/upgrade-incomplete
    done
    mount_system $CARD/system/original.erofs
}

/bin/busybox --install -s /bin
mount -t devtmpfs devtmpfs /dev
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t tmpfs -o mode=755,nosuid,nodev tmpfs /run
mkdir $NEWS
for module in /modules/*; do
    # Except on a Pi 4, these would find only the Wi-Fi chip, and slowly.
    case $module in *sdhci*) grep -q bcm2711 /proc/device-tree/compatible || continue ;; esac
    # A board refuses some of the drivers that are there for another.
    insmod "$module" 2>/dev/null
done
if ! { mount_card && mount_newest_system; }; then
    echo "There is no system on the card. Copy an upgrade file onto it, or flash it again."
    exit 1
fi
mount --move $CARD /root/boot/firmware
for folder in dev proc sys run; do
    mount --move /$folder /root/$folder
done
exec switch_root /root /usr/lib/systemd/systemd
