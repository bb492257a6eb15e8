#!/bin/sh
# Runs Maven: the pinned release from the repository that MVNW_REPOURL names, or else the installed one.
# Maven's own wrapper works only with a download URL that names a host, and never uses an installed Maven.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
pinned() { sed -n "s/^$1=//p" "$root/.mvn/wrapper.properties"; }
fail() { echo "mvnw: $*" >&2; exit 1; }
version=$(pinned version)

if [ -n "${MVNW_REPOURL:-}" ]; then
  cache="${MAVEN_USER_HOME:-$HOME/.m2}/wrapper"
  if [ ! -x "$cache/apache-maven-$version/bin/mvn" ]; then
    mkdir -p "$cache"
    scratch=$(mktemp -d "$cache/download.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    url="${MVNW_REPOURL%/}/org/apache/maven/apache-maven/$version/apache-maven-$version-bin.tar.gz"
    if command -v curl >/dev/null; then curl -fsSL -o "$scratch/maven.tar.gz" "$url"; else wget -qO "$scratch/maven.tar.gz" "$url"; fi ||
      fail "Maven $version could not be fetched. Check MVNW_REPOURL, or unset it to use an installed Maven."
    if command -v sha256sum >/dev/null; then sum=$(sha256sum <"$scratch/maven.tar.gz"); else sum=$(shasum -a 256 <"$scratch/maven.tar.gz"); fi
    [ "${sum%% *}" = "$(pinned tarSha256)" ] ||
      fail "The Maven $version from MVNW_REPOURL has the wrong checksum and was not used. Try another repository."
    tar -xzf "$scratch/maven.tar.gz" -C "$scratch"
    [ -d "$cache/apache-maven-$version" ] || mv "$scratch/apache-maven-$version" "$cache/"
    rm -rf "$scratch"
  fi
  exec "$cache/apache-maven-$version/bin/mvn" "$@"
fi

# The build itself refuses a Maven older than 3.8.7.
command -v mvn >/dev/null ||
  fail "Maven is not installed. Install 3.8.7 or later (apt install maven, brew install maven), or set MVNW_REPOURL to a Maven repository to fetch $version from."
exec mvn "$@"
