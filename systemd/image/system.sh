#!/bin/bash
# Runs in the root that becomes the cabinet's read-only system, once the game is in /opt.
set -euo pipefail
shopt -s extglob

SITE=$(echo /opt/blackjack/current/lib/python3*/site-packages)

add_cabinet() {
    local group
    cp -r --no-preserve=ownership /srv/input/root/. /
    for group in gpio spi hwrng; do
        echo "g $group -"
    done | systemd-sysusers -
    mkdir -p /boot/firmware /var/lib/private
    ln -s /boot/firmware /etc/blackjack
    ln -s /opt/blackjack/current/bin/blackjack /usr/local/bin
    # systemd would make this link itself, if it could write here.
    ln -s private/blackjack /var/lib/blackjack
}

start_only_the_cabinet() {
    rm -r /{etc,usr/lib}/systemd/system/*.wants /usr/lib/systemd/system-generators
    systemctl set-default cabinet.target
    # There is no udev to announce the devices: init.sh has loaded their drivers already.
    systemctl mask dev-spidev0.0.device dev-hwrng.device modprobe@.service
    systemctl mask {emergency,rescue,debug-shell,getty@,serial-getty@,console-getty}.service
}

remove_what_is_never_used() {
    dpkg-query --show >/usr/lib/blackjack/debian-packages
    find /usr/share/doc -type f ! -name copyright -delete
    rm -rf /usr/share/{bash-completion,info,lintian,locale,man,perl5,zoneinfo,zsh} \
        /usr/lib/*/{gconv,perl-base} /usr/bin/{perl*,dpkg*} /usr/lib/udev \
        /usr/lib/systemd/systemd-@(networkd*|logind|sulogin-shell) /usr/{bin/login,sbin/sulogin}
    find "$SITE/numpy" -name tests -prune -exec rm -r {} +
    rm "$SITE"/PIL/_avif.*.so "$SITE"/pillow.libs/libavif*
}

# Nothing can be compiled on a read-only card, and nothing can change.
compile_python() {
    python3 -m compileall -q -f -j0 --invalidation-mode unchecked-hash /usr/lib/python3* "$SITE"
}

add_cabinet
start_only_the_cabinet
remove_what_is_never_used
compile_python
cd /srv/input
/usr/local/bin/blackjack check >/dev/null
/opt/blackjack/current/bin/python -c 'import firmware.cli.run, lgpio, spidev'
