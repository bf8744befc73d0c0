#!/bin/sh
# Does what the operator has asked for by putting a folder on the card: backup, restore or report.
#
# The request goes only when its result is whole, so after a power cut it is simply done again.
# Each empty file left in NEWS is something for the panel to say; firmware/cli/run.py reads them.
set -u

CARD=$1
STORE=$2
NEWS=$3
PARTITION=$4
SAVES=$STORE/blackjack

saves_are_damaged() { [ -e "$NEWS/saves-damaged" ]; }

has_saves() { [ -e "$1/save-a.json" ] || [ -e "$1/save-b.json" ]; }

# A folder with saves in it is somebody's backup, whatever it is called.
is_asked_for() { [ -e "$1.txt" ] || { [ -e "$1" ] && ! has_saves "$1"; }; }

unused_name() {
    number=1
    for taken in "$1"-[1-9]*; do
        taken=${taken#"$1"-}
        case $taken in *[!0-9]*) continue ;; esac
        [ "$taken" -lt "$number" ] || number=$((taken + 1))
    done
    echo "$1-$number"
}

# Has the command $2 fill a folder, and then names it $1-1, $1-2 and so on.
deliver() {
    rm -rf unfinished
    mkdir unfinished && $2 unfinished && sync && mv unfinished "$(unused_name "$1")" && sync
}

# Anything of the operator's own that is in the request is kept.
withdraw() {
    for request in "$1" "$1.txt"; do
        if [ -n "$(find "$request" -type f -size +0 ! -name '.*' ! -iname desktop.ini 2>/dev/null)" ]; then
            mv "$request" "$(unused_name kept)"
        else
            rm -rf "$request"
        fi
    done
}

copy_saves() {
    for save in "$1/save-a.json" "$1/save-b.json"; do
        [ ! -e "$save" ] || cp "$save" "$2" || return
    done
}

# The repairs that might lose something are tried on a copy, in RAM.
rescue_saves() {
    scratch=$(mktemp --directory)
    dd if="$PARTITION" of="$scratch/copy" bs=4096 conv=noerror,sync status=none
    gzip -1 <"$scratch/copy" >"$1/damaged-partition.img.gz" || return
    e2fsck -f -y "$scratch/copy" || e2fsck -f -y -B 4096 -b 2048 "$scratch/copy"
    debugfs -R "rdump / $scratch" "$scratch/copy"
    # A file whose folder was lost is in lost+found.
    find "$scratch" -name 'save-[ab].json' -exec cp {} "$1" \;
    rm -rf "$scratch"
} >/dev/null 2>&1

back_up() {
    [ ! -e config.yaml ] || cp config.yaml "$1" || return
    if saves_are_damaged; then rescue_saves "$1"; else copy_saves "$SAVES" "$1"; fi
}

report() {
    {
        blackjack --version
        echo "Built $(cat /usr/lib/blackjack/built), on Linux $(uname -r)"
        tr -d '\0' </proc/device-tree/model
        printf '\n\n'
        timeout 120 blackjack doctor --config config.yaml --state "$SAVES"
    } >"$1/doctor.txt" 2>&1
    blackjack stats --state "$SAVES" >"$1/books.txt" 2>&1
    # A cut can leave NUL bytes in the log, and an editor would not take that for text.
    cat "$STORE/log.old" "$STORE/log" 2>/dev/null | tr -d '\0' >"$1/log.txt"
    journalctl --boot --no-hostname --output=short-monotonic >"$1/this-start.txt" 2>&1
    [ -s "$1/doctor.txt" ]
}

can_restore() { ! saves_are_damaged && blackjack stats --state restore >/dev/null; }

restore() {
    ! has_saves "$SAVES" || deliver backup back_up || return
    rm -rf "$SAVES.new" "$SAVES.old"
    mkdir -p "$SAVES" "$SAVES.new" && copy_saves restore "$SAVES.new" && sync || return
    [ ! -e restore/config.yaml ] || cp restore/config.yaml config.yaml || return
    mv "$SAVES" "$SAVES.old" && mv "$SAVES.new" "$SAVES" && sync &&
        mv restore "$(unused_name restored)" && rm -rf "$SAVES.old"
}

# Runs a job with the card writable, and leaves the news $1 if it succeeds.
# FAT has no journal; with `sync` it at least writes things in a safe order.
attempt() {
    news=$1
    shift
    if mount -o remount,rw,sync "$CARD" && "$@"; then
        touch "$NEWS/$news"
    else
        touch "$NEWS/card-not-written"
    fi
    sync
    mount -o remount,ro "$CARD"
}

answer() { deliver "$1" "$2" && withdraw "$1"; }

cd "$CARD" || exit
if is_asked_for backup; then
    attempt backup-done answer backup back_up
fi
if [ -e restore ]; then
    if can_restore; then attempt restore-done restore; else touch "$NEWS/restore-refused"; fi
fi
if is_asked_for report; then
    attempt report-done answer report report
fi
