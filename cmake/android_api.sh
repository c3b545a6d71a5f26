#!/usr/bin/env bash
# Saves Android's list of its Java API, for a test. Debian has it only in a source package. Usage: android_api.sh FILE
set -euo pipefail
[ ! -f "$1" ] && command -v apt-get >/dev/null || exit 0
echo "Fetching the list of Android's API" >&2
work=$(mktemp -d) && trap 'rm -rf "$work"' EXIT
cd "$work"

# The machine's own sources, in a copy, since few machines list their source packages.
mkdir -p parts lists/partial
for file in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
    if grep -qs debian "$file"; then sed -E 's/^(Types: )?deb( |$)/\1deb-src\2/' "$file" >"parts/${file##*/}"; fi
done
apt=(apt-get -qq -o Dir::Etc::SourceList=none -o "Dir::Etc::SourceParts=$work/parts" -o "Dir::State::Lists=$work/lists"
    -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update >&2
"${apt[@]}" source --download-only android-platform-frameworks-base >&2
tar xf ./*.orig.tar.* --occurrence api/current.txt
install -D -m 644 api/current.txt "$1"
