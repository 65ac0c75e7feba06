#!/usr/bin/env bash
# Takes the Windows build through tests.platforms.evening, under Wine: tests/platforms/wine.sh DIR
# It needs micromamba, uv, and Debian's wine, wine64 and gcc-mingw-w64-x86-64. DIR is kept for reuse.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1" && cd "$1"
export WINEPREFIX=$PWD/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=;winedbg.exe=;ucrtbase=n,b"

if [ ! -e ready ]; then
  winecfg -v win10
  # Python 3.12's platform module crashes Wine 8.
  micromamba create -q -y -p "$PWD/python" --platform win-64 -c conda-forge python=3.11
  # Wine 8 lacks this library, which Rust extensions load.
  x86_64-w64-mingw32-gcc -shared -x c -o python/bcryptprimitives.dll - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN WINAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return SystemFunction036(bytes, count); }
C
  touch ready
fi
uv pip install -q --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
  --target python/Lib/site-packages -c "$root/requirements.lock" "$root"

export WINEPATH="Z:$PWD/python;Z:$PWD/python/Library/bin" PYTHONPATH="Z:$root"
wine python/python.exe -m tests.platforms.evening </dev/null 2>&1 | cat
