#!/usr/bin/env bash
# debian.sh 12|13: in a fresh, minimal root, a clone of HEAD passes ./run test, and ./run plays. It
# needs to be root. The root is left in build/systems/.
set -euo pipefail
source=$(readlink -f "$(dirname "$0")/../..")
case ${1-} in
12) suite=bookworm ;;
13) suite=trixie ;;
*) echo "run: name a release of Debian: 12 or 13" >&2 && exit 2 ;;
esac

system=$source/build/systems/debian-$1
rm -rf --one-file-system "$system"
mkdir -p "$system"
debootstrap --variant=minbase "$suite" "$system" >/dev/null
cp --dereference /etc/hosts /etc/resolv.conf "$system/etc"
git -c safe.directory='*' clone --quiet "file://$source" "$system/root/toroids"

# The mounts are in a namespace of their own, so they end with it.
# shellcheck disable=SC2016
unshare --mount bash -ec '
    mount -t proc proc "$0/proc"
    mount --rbind /dev "$0/dev"
    exec chroot "$0" env -i HOME=/root PATH=/usr/sbin:/usr/bin bash -ec "
        cd /root/toroids
        time ./run test
        tests/systems/play.sh ./run"' "$system"
