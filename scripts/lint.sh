#!/bin/sh
# lint.sh format              formats all C and Python
# lint.sh check BUILD JOBS    runs every check, with the compile commands in the folder BUILD
set -u
cd "$(dirname "$0")/.." || exit
PATH=$PWD/.tools/python/bin:$PATH

sources() {
    find include src tools tests bench fuzz -name "$1" -not -path '*/inputs/*' -print0
}

if [ "$1" = format ]; then
    sources '*.[ch]' | xargs -0 clang-format-14 -i && ruff format --quiet
    exit
fi

status=0
sources '*.[ch]' | xargs -0 clang-format-14 --dry-run --Werror || status=1
ruff format --check --quiet || status=1
ruff check --quiet || status=1
mypy || status=1
python3 scripts/check_layers.py || status=1
sources '*.c' | grep -zv /windows/ | xargs -0 -n 4 -P "$3" clang-tidy-14 --quiet -p "$2" --extra-arg=-UNDEBUG \
    --extra-arg=-fno-caret-diagnostics || status=1
exit $status
