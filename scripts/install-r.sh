#!/bin/sh
# Install those of the named Debian packages that are missing, where apt is available.
set -eu

if ! command -v apt-get >/dev/null; then
    echo "There is no apt here, so R is not installed for you. See: survparity doctor"
    exit 0
fi
missing=
for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "Tests against live R need these packages, which only root can install:$missing"
        exit 0
    fi
    as_root=sudo
fi
echo "Installing R's Debian packages with ${as_root:+sudo }apt-get:$missing"
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
