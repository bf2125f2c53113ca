#!/bin/sh
# Double-click this to start the referee. The first start fetches Python and the libraries into this folder.
set -eu
VERSION=3.12.16
RELEASES=https://github.com/astral-sh/python-build-standalone/releases/download
BUILD=20261215
SHA256_APPLE=608715a9847420a9928bdf8d2fb8138b85fdd688880a5f957c25513160597255
SHA256_INTEL=c6383b7e07bfda82bde259e716b1a66b57e794601bc883c4a60a14d5685fa995

fail() {
    echo "$1" >&2
    exit 1
}

# It is unpacked aside and then renamed, so a start that is cut short leaves no half of a Python.
fetch_python() {
    processor=aarch64 sha256=$SHA256_APPLE
    if [ "$(uname -m)" = x86_64 ]; then
        processor=x86_64 sha256=$SHA256_INTEL
        [ "$(sw_vers -productVersion | cut -d. -f1)" -ge 12 ] || fail "The referee needs macOS 12 or newer."
    fi
    part=$folder/.python/part-$$
    mkdir -p "$part" || fail "Nothing can be saved in this folder. Move it to your own disk, and start again."
    echo "Fetching Python. This happens once." >&2
    curl --fail --location --retry 2 --progress-bar --output "$part/python.tar.gz" \
        "$RELEASES/$BUILD/cpython-$VERSION+$BUILD-$processor-apple-darwin-install_only_stripped.tar.gz" ||
        fail "Python could not be fetched. Check the internet connection, and start again."
    [ "$(shasum -a 256 <"$part/python.tar.gz" | cut -c1-64)" = "$sha256" ] ||
        fail "Python arrived damaged, or a web filter replaced it. Start again, or try another network."
    tar -xzf "$part/python.tar.gz" -C "$part" ||
        fail "Python could not be unpacked. Free 1 GB of the disk, and start again."
    [ -x "$python" ] || { rm -rf "$folder/.python/$VERSION" && mv "$part/python" "$folder/.python/$VERSION"; }
    rm -rf "$folder"/.python/part-*
}

launcher=$(readlink "$0" || echo "$0") # the desktop's shortcut is a link
folder=$(cd "$(dirname "$launcher")" && pwd)
python=$folder/.python/$VERSION/bin/python3
[ -f "$folder/run.py" ] || fail "Put this file back in the referee's folder, and start it there."
[ -x "$python" ] || (fetch_python) || [ -x "$python" ] # another window may have been quicker
unset PYTHONHOME PYTHONPATH
export REFEREE_LAUNCHER="$folder/${launcher##*/}"
exec "$python" "$folder/run.py" "$@"
