# Bash completion for brume and brume-view. Every word comes from the program's own --help.
# shellcheck shell=bash

# _brume_choices FLAG reads --help, and prints the words that the flag takes.
_brume_choices() {
    # Each flag is first joined into one line.
    awk '{ printf "%s%s", sub(/^   +/, " ") ? "" : "\n", $0 }' | awk -v flag="$1" '
        function list(text) { sub(/ \[.*/, "", text); gsub(/,| or /, " ", text); print text }
        $1 == flag && $2 ~ /^[a-z]/ {
            for (i = split($2, words, "|"); i > 0; i--)
                if (words[i] ~ /^[a-z]/) print words[i]; else main = flag "." tolower(words[i])
        }
        $1 != flag && $1 != main { next }
        $2 == "LANGUAGE" { $1 = $2 = ""; list($0) }
        $2 == "NAME" && sub(/.*: /, "") || sub(/.*; also /, "") { list($0) }'
}

_brume() {
    local program=("${1/#\~/$HOME}") word=$2 previous=$3 words=
    [[ $1 == *brume-view ]] || ((COMP_CWORD == 1)) || program+=("${COMP_WORDS[1]}")
    local help
    help=$("${program[@]}" --help 2>/dev/null)
    if [[ $word == -* ]]; then
        words=$(sed -nE 's/^  (-\w, )?(--[^ ]+).*/\2/p' <<<"$help")
    elif [[ $previous == --* ]]; then
        words=$(_brume_choices "$previous" <<<"$help")
    else
        words=$(sed -nE '/^Commands:/,/^$/s/^  (\w+).*/\1/p' <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

# With no word to offer, the shell offers files.
complete -o default -F _brume brume brume-view
