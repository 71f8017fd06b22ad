# shellcheck shell=sh disable=SC2154
# Starts Annals. The launcher that reads this has set java, jar, options and example.

# In the C locale a JVM cannot open files whose names have accents.
case $(locale charmap 2>/dev/null) in
  ANSI_X3.4-1968 | US-ASCII) export LC_ALL=C.UTF-8 ;;
esac

# An archive of the classes that a build loads halves the time to start. It fits one Java and one
# jar in one place, so the first run makes it: beside the jar, or else in the user's cache.
# Java runs without it too.
# shellcheck disable=SC2012
stamp=$(LC_ALL=C TZ=UTC ls -lLn "$jar" "$(command -v "$java")" 2>/dev/null | cksum)
name=annals-${stamp%% *}.jsa
folder=${jar%/*}

is_current() {
  [ -r "$folder/$name" ] && [ -z "$(find "$jar" -newer "$folder/$name")" ]
}

if ! is_current; then
  if [ -w "$folder" ]; then
    rm -f "$folder"/annals-*.jsa 2>/dev/null || true
  else
    folder=${XDG_CACHE_HOME:-${HOME:-$folder}/.cache}/annals
    mkdir -p "$folder" 2>/dev/null || true
  fi

  if [ -w "$folder" ] && ! is_current; then
    trial=$folder/trial-$$
    # The files in training add the formats that the example lacks.
    "$java" "@$options" -XX:ArchiveClassesAtExit="$trial.jsa" -jar "$jar" \
      build "$example" "${options%/*}/training" -o "$trial" >/dev/null 2>&1 </dev/null || true
    mv -f "$trial.jsa" "$folder/$name" 2>/dev/null || touch "$folder/$name" 2>/dev/null || true
    rm -rf "$trial"
  fi
fi

# Java would read a colon in the path as the start of a second archive.
archive=
case $folder in
  *:*) ;;
  *) [ ! -s "$folder/$name" ] || archive=-XX:SharedArchiveFile=$folder/$name ;;
esac

terminal=false
[ -t 2 ] && terminal=true

# Printed commands name the program as the user did.
called=$0
[ "$(command -v annals || true)" != "$0" ] || called=annals

# shellcheck disable=SC2086
exec "$java" "@$options" ${archive:+"$archive"} -Dannals.command="$called" \
  -Dannals.terminal=$terminal ${ANNALS_JAVA_OPTS:-} -jar "$jar" "$@"
