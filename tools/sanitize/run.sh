#!/usr/bin/env bash
# What ./dev fuzz and ./dev sanitize do, once their packages are installed.
#   run.sh fuzz [SECONDS] [TARGET...]
#   run.sh address [pytest's arguments]
#   run.sh threads [pytest's arguments]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export UBSAN_OPTIONS=print_stacktrace=1

# build PRESET [TARGET...]
build() {
  [[ -f build-$1/build.ninja ]] || cmake --preset "$1" --log-level=WARNING >/dev/null
  cmake --build --preset "$1" --target "${@:2}"
}

fuzz() {
  local seconds=60 targets target failed=() kept=build-sanitize/fuzzing
  if [[ ${1:-} =~ ^[1-9][0-9]*$ ]]; then
    seconds=$1
    shift
  fi
  build sanitize fuzz
  targets=("$@")
  (($#)) || mapfile -t targets < <(build-sanitize/fuzz)
  for target in "$@"; do
    build-sanitize/fuzz | grep -q -x -F -e "$target" && continue
    echo "There is no target '$target'. These are: $(build-sanitize/fuzz | xargs)" >&2
    exit 2
  done
  for target in "${targets[@]}"; do
    mkdir -p "$kept/$target"
    if TMPDIR=$scratch build-sanitize/fuzz "$target" "$kept/$target" -max_total_time="$seconds" \
      -timeout=120 -rss_limit_mb=6000 -max_len=8000 -report_slow_units=120 \
      -artifact_prefix="$PWD/$kept/$target-" 2>"$kept/$target.log"; then
      echo "$target: $(grep -a '^Done' "$kept/$target.log")"
    else
      failed+=("$target")
      echo "$target: FAILED, see $kept/$target.log"
      grep -a -e 'what():' -e 'runtime error' -e '^SUMMARY' -e 'written to' "$kept/$target.log" || :
    fi
  done
  ((${#failed[@]})) || return 0
  echo "Faults in: ${failed[*]}. To repeat one: build-sanitize/fuzz TARGET FILE" >&2
  echo "Once it is mended, keep the file in tests/fuzz/failures/TARGET." >&2
  return 1
}

# commands PRESET [pytest's arguments]: runs tests/cli on that preset's program. Reports go to
# files, since a test may expect a failure, or stop a server without asking how it did.
commands() {
  local status=0 report options="log_path=$scratch/report:exitcode=66"
  ASAN_OPTIONS=$options UBSAN_OPTIONS=$options:$UBSAN_OPTIONS \
    TSAN_OPTIONS=$options:suppressions=$PWD/tools/sanitize/threads_suppressed.txt \
    POPULACE_PROGRAM=$PWD/build-$1/populace POPULACE_SANITIZED=1 \
    /usr/bin/python3 -m pytest -q -p no:cacheprovider "${@:2}" || status=$?
  for report in "$scratch"/report*; do
    [[ -f $report ]] || continue
    cat "$report" >&2
    status=1
  done
  return "$status"
}

case "${1:-}" in
  fuzz)
    fuzz "${@:2}"
    ;;
  address)
    build sanitize all
    shift
    if (($# == 0)); then
      ctest --preset sanitize --parallel "$(nproc)"
      set -- -n "$(nproc)" tests/cli
    fi
    commands sanitize "$@"
    ;;
  threads)
    build threads populace
    shift
    (($#)) || set -- tests/cli/test_threads.py tests/cli/test_imagine.py \
      tests/cli/test_imagine_servers.py tests/cli/test_studio_conditions.py
    commands threads "$@"
    ;;
  *)
    echo "Usage: ./dev fuzz [SECONDS] [TARGET...], or ./dev sanitize [address|threads]" >&2
    exit 2
    ;;
esac
