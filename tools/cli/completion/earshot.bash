# shellcheck shell=bash
# Completion for earshot, under bash-completion. The program itself says what to offer.

_earshot() {
    # shellcheck disable=SC2034 # _init_completion sets them all
    local cur prev words cword split
    _init_completion -s || return

    local before=("${words[@]:1:cword-1}") paths word
    if [[ $split == true ]]; then before+=("$prev"); fi
    {
        read -r paths
        case $paths in
        files) _filedir ;;
        folders) _filedir -d ;;
        esac
        while IFS=$'\t' read -r word _; do COMPREPLY+=("$word"); done
    } < <("${1/#\~/$HOME}" --complete "${before[@]}" "$cur" 2>/dev/null)

    # Bash then quotes what needs it, as an event's name may.
    if [[ $paths != none ]]; then compopt -o filenames 2>/dev/null; fi
    return 0
}

complete -F _earshot earshot
