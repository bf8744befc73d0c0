#!/bin/bash
# `make image`: builds the SD card image and its upgrade file in dist/. See docs/image.md.
set -euo pipefail
umask 022
export PATH=$PATH:/usr/sbin:/sbin

RECIPE=$(cd "$(dirname "$0")" && pwd)
PROJECT=$(dirname "$(dirname "$RECIPE")")
PYTHON=${PYTHON:-python3}
RELEASE=trixie
RELEASE_PYTHON=3.13
LGPIO=0.2.2.0
MOST_BYTES=100000000

refuse() {
    echo "$*" >&2
    exit 2
}

check_host() {
    local need missing=() needs=(
        mmdebstrap:mmdebstrap genimage:genimage mkfs.erofs:erofs-utils mkdosfs:dosfstools
        mcopy:mtools mke2fs:e2fsprogs xz:xz-utils
    )
    [ "$(uname)" = Linux ] || refuse "The image is built on Debian or Ubuntu, or in a virtual machine that runs one."
    for need in "${needs[@]}"; do
        command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
    done
    [ -e /usr/share/keyrings/debian-archive-keyring.gpg ] || missing+=(debian-archive-keyring)
    [ "$(uname -m)" = aarch64 ] || [ -e /proc/sys/fs/binfmt_misc/qemu-aarch64 ] ||
        missing+=(qemu-user-static binfmt-support arch-test)
    [ ${#missing[@]} = 0 ] || refuse "Tools are missing. First run: sudo apt install ${missing[*]}"
    [ "$(id -u)" = 0 ] || refuse "Building the image needs root: sudo make image"
}

# The host's pip does the fetching, so that its settings apply.
fetch_python_packages() {
    local pip=("$PYTHON" -m pip --quiet --disable-pip-version-check)
    "${pip[@]}" wheel --no-deps --wheel-dir input/wheels "$PROJECT"
    "${pip[@]}" download --dest input/wheels --python-version $RELEASE_PYTHON --only-binary :all: \
        --platform=manylinux{2014,_2_28,_2_34}_aarch64 input/wheels/blackjack*.whl
    "${pip[@]}" download --dest input --no-deps --no-binary lgpio lgpio==$LGPIO
}

# Makes a Debian root in the folder $1, and runs the script $2 inside it.
debian() {
    mmdebstrap --architectures=arm64 --components=main,non-free-firmware "${@:3}" \
        --customize-hook='copy-in input /srv' \
        --customize-hook="chroot \"\$1\" env -i PATH=/usr/sbin:/usr/bin /srv/input/$2" \
        $RELEASE "$1"
}

build_system() {
    debian system system.sh --variant=essential \
        --include=systemd,python3,python3-spidev,libstdc++6,e2fsprogs,mount \
        --customize-hook='sync-in workshop/opt /opt'
    # These could not go while mmdebstrap was at work. It brings the last two from the host.
    rm -r system/srv/input system/var/{cache,lib/apt,lib/dpkg,log}/* system/etc/{resolv.conf,hostname}
    mkfs.erofs --quiet -zlz4hc -C65536 system.erofs system
}

# init.sh believes an upgrade only if its last 64 bytes are the checksum of the rest.
write_upgrade() {
    local checksum
    checksum=$(sha256sum <system.erofs)
    cat system.erofs <(printf %.64s "$checksum") >"images/blackjack-$BUILT.upgrade"
}

build_card() {
    mv workshop/boot/firmware card
    mkdir card/system
    mv system.erofs card/system/original.erofs
    cp "$RECIPE/README.txt" card
    {
        echo "# The cabinet's settings, each at its default. Any line may be left out."
        echo "# Indent with spaces, and save as plain text. README.txt says more."
        sed -n '/^$/,$p' "$PROJECT/config.yaml"
    } >card/config.yaml
    genimage --config "$RECIPE/genimage.cfg" --rootpath card --loglevel 0
    xz --threads=0 -6 images/blackjack.img
    [ "$(stat --format %s images/blackjack.img.xz)" -le $MOST_BYTES ] ||
        refuse "The image has grown past $MOST_BYTES bytes."
}

check_host
# Upgrades are ranked by name, so this must sort in order of time.
BUILT=$(date --utc +%Y%m%d-%H%M%S)
WORK=$(mktemp --directory --tmpdir=/var/tmp blackjack-image-XXXXXX)
trap 'rm -rf --one-file-system "$WORK"' EXIT
chmod 755 "$WORK"
cd "$WORK"

mkdir images
cp -r "$RECIPE" input
cp "$PROJECT/systemd/blackjack.service" input/root/etc/systemd/system
echo "$BUILT" >input/root/usr/lib/blackjack/built
fetch_python_packages
debian workshop workshop.sh --variant=apt \
    --include=python3-venv,python3-dev,python3-setuptools,gcc,swig \
    --include=busybox-static,cpio,device-tree-compiler,kmod,xz-utils,zstd
build_system
write_upgrade
build_card

mkdir -p "$PROJECT/dist"
rm -f "$PROJECT"/dist/blackjack-*.upgrade
mv images/blackjack.img.xz images/*.upgrade "$PROJECT/dist"
chown -R --reference="$PROJECT" "$PROJECT/dist"
cd "$PROJECT"
du --si --apparent-size dist/blackjack.img.xz dist/*.upgrade
