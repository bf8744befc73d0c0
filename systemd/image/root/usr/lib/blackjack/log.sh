#!/bin/sh
# Appends its input to `log` in the folder $1, which becomes `log.old` when it is full.
set -u
MOST_BYTES=100000

cd "$1" || exit
printf '\n--- Switched on ---\n' >>log
size=$(wc -c <log)
while IFS= read -r line; do
    if [ "$size" -ge $MOST_BYTES ]; then
        mv log log.old
        size=0
    fi
    printf '%s\n' "$line" >>log
    size=$((size + ${#line} + 1))
done
