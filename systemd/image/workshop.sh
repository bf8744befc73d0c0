#!/bin/bash
# Runs in a throwaway Debian root with a compiler. Leaves the game in /opt, and everything that
# boots a Pi in /boot/firmware.
set -euo pipefail
cd /srv/input

GAME=/opt/blackjack/current
# The system itself holds no modules, so that an upgrade never depends on the kernel.
MODULES=(
    # The card: on a Zero 2 W or a 3, then on a 4.
    bcm2835 sdhci-iproc gpio-regulator fixed
    loop vfat nls_cp437 nls_ascii erofs crc32c_generic ext4
    spi-bcm2835 bcm2835-rng iproc-rng200 bcm2835_wdt
    # Without these the CPU stays at its lowest speed.
    cpufreq-dt raspberrypi-cpufreq
)

build_game() {
    # Debian has no lgpio, and there is no wheel for this Python.
    tar -xf lgpio-*.tar.gz
    (cd lgpio-*/ && PYPI=1 python3 setup.py --quiet bdist_wheel --dist-dir ../wheels)
    python3 -m venv /srv/pip
    python3 -m venv --without-pip --system-site-packages $GAME
    /srv/pip/bin/pip --python $GAME/bin/python install --quiet --no-compile --no-index \
        --find-links wheels blackjack-cabinet lgpio
}

# Only unpacked: installing it would build Debian's own initramfs, which cannot boot from a file.
unpack_kernel() {
    apt-get download -qq "$(apt-cache depends linux-image-arm64 | sed -n 's/.*Depends: //p')"
    dpkg-deb --fsys-tarfile linux-image-*.deb | tar -x --keep-directory-symlink -C /
    KERNEL=$(ls /usr/lib/modules)
    depmod "$KERNEL"
}

build_initramfs() {
    local module
    mkdir -p initramfs/{bin,dev,proc,sys,run,card,root,modules}
    cp /usr/bin/busybox initramfs/bin
    cp init.sh initramfs/init
    # Numbered in the order in which they must be loaded.
    modprobe --set-version "$KERNEL" --show-depends --all "${MODULES[@]}" |
        awk '$1 == "insmod" && !seen[$2]++ { printf "%02d %s\n", ++n, $2 }' |
        while read -r number module; do
            xzcat "$module" >"initramfs/modules/$number-$(basename "$module" .xz)"
        done
    # The signatures go too: they are slow to check, and there is no secure boot to need them.
    strip --strip-debug --remove-section=.BTF initramfs/modules/*
    (cd initramfs && find . | cpio --quiet -o -H newc) | zstd -q -19 >"/boot/initrd.img-$KERNEL"
}

# Debian's own hook lays out the partition, and writes config.txt and cmdline.txt.
install_firmware() {
    printf '%s\n' 'ROOTPART=LABEL=BLACKJACK' 'CONSOLES="tty0 ttyS1,115200"' 'CMA=0' \
        >/etc/default/raspi-firmware
    echo 'quiet panic=10' >/etc/default/raspi-extra-cmdline
    DEBIAN_FRONTEND=noninteractive apt-get install -qq \
        -o Dpkg::Options::=--force-confold raspi-firmware >/dev/null
    cp /usr/share/doc/raspi-firmware/copyright /boot/firmware/LICENCE.firmware
    cp "/usr/share/doc/linux-image-$KERNEL/copyright" /boot/firmware/LICENCE.linux
}

turn_spi_on() {
    local tree zero=/boot/firmware/bcm2837-rpi-zero-2-w.dtb
    # The Pi 5 has no SPI in this kernel, and the compute modules have no header of their own.
    rm /boot/firmware/{bcm2712*,*-cm[34]*}.dtb
    # This tree alone claims GPIO 4 to 11 at boot, and nothing else: SPI's pins and two buttons'.
    fdtput --delete $zero "$(fdtget $zero /__symbols__ gpio)" pinctrl-0 pinctrl-names
    dtc -@ -o spi.dtbo spi.dtso
    for tree in /boot/firmware/*.dtb; do
        fdtoverlay --input "$tree" --output "$tree" spi.dtbo
    done
    # The GPU firmware knows the board by both names.
    cp $zero /boot/firmware/bcm2837-rpi-zero-2.dtb
}

build_game
unpack_kernel
build_initramfs
install_firmware
turn_spi_on
