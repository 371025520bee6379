# Completion of populace, for fish.
function __populace_words
    set --local typed (commandline --tokenize --current-process --cut-at-cursor)
    set --local begun (commandline --current-token)
    $typed[1] __complete $typed[2..] "$begun" 2>/dev/null | string match --entire ''
end
complete --command populace --condition '__populace_words >/dev/null' --no-files \
    --arguments '(__populace_words)'
