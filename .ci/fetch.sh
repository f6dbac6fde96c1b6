#!/usr/bin/env bash
# Unpacks Debian packages into a folder, without installing them or changing apt's settings.
#   fetch.sh FOLDER source PACKAGE...          their source code, in FOLDER/PACKAGE/
#   fetch.sh FOLDER ARCHITECTURE PACKAGE...    their files and those of all that they need
set -euo pipefail

folder=$1 kind=$2
shift 2
state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$folder" "$state"/{lists/partial,archives/partial,parts}
touch "$state/status"

# This apt asks the machine's own Debian mirror, but has lists of its own and knows no installed
# package.
type=deb
apt=(apt-get -qq -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none -o Acquire::Retries=3)
apt+=(-o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/parts")
apt+=(-o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state")
# The machine's hooks would tidy the machine's own folders.
printf '#clear %s;\n' APT::Update::Post-Invoke{,-Success} APT::Architectures >"$state/apt.conf"
apt+=(-c "$state/apt.conf")
if [[ $kind == source ]]; then
    type=deb-src
else
    apt+=(-o "APT::Architecture=$kind" -o "APT::Architectures::=$kind")
fi

list_mirrors() {
    apt-get indextargets --format "$type \$(REPO_URI) \$(RELEASE) main" \
        'Created-By: Packages' 'Origin: Debian' | sort -u
}

list_mirrors >"$state/sources.list"
if [[ ! -s $state/sources.list ]]; then
    echo "fetch.sh: apt knows no Debian mirror; run apt-get update" >&2
    exit 1
fi
"${apt[@]}" update

if [[ $kind == source ]]; then
    for package in "$@"; do
        (cd "$state" && "${apt[@]}" source --download-only "$package")
        mkdir -p "$folder/$package"
        tar -xf "$state/$package"_*.orig.tar.?z -C "$folder/$package" --strip-components 1
    done
else
    "${apt[@]}" install -y --download-only --no-install-recommends "$@"
    for archive in "$state"/archives/*.deb; do
        dpkg-deb -x "$archive" "$folder"
    done
fi
