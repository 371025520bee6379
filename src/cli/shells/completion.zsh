#compdef populace
_populace() {
  local -a found
  found=(${(f)"$(${~words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  found=(${${found%$'\t'}/$'\t'/:})
  if (($#found)); then _describe populace found; else _files; fi
}
# This file is either loaded as the function itself, or sourced.
if [[ $funcstack[1] == _populace ]]; then _populace; else compdef _populace populace; fi
