#!/usr/bin/env bash
# Builds static binaries and their checksums into dist/, or into $OUT.
#   bash deploy/build.sh                every system
#   bash deploy/build.sh linux/arm64    only those named
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
mkdir -p "${OUT:=$root/dist}"
OUT="$(cd "$OUT" && pwd)"
cd "$root"

[ $# -gt 0 ] || set -- {linux,darwin,windows}/{amd64,arm64} linux/arm
for target in "$@"; do
  system="${target%/*}" processor="${target#*/}"
  file="$OUT/minesweeper-$system-$processor"
  [ "$system" != windows ] || file+=.exe
  # ARMv6 runs on every Raspberry Pi.
  GOARM=6 CGO_ENABLED=0 GOOS="$system" GOARCH="$processor" go build -trimpath -ldflags='-s -w' -o "$file" ./cmd/minesweeper
  echo "$file"
done

cd "$OUT"
if command -v sha256sum >/dev/null; then
  sha256sum minesweeper-* >SHA256SUMS
else
  shasum -a 256 minesweeper-* >SHA256SUMS
fi
