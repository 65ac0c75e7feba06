#!/bin/sh
# Double-click this on a Mac to start Bluff Lab.
cd "$(dirname "$0")" || exit
for python in python3.14 python3.13 python3.12 python3.11 python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" start.py "$@"
  fi
done
echo "Bluff Lab needs Python 3.11 or newer. Get it from https://www.python.org/downloads/ and try again."
exit 1
