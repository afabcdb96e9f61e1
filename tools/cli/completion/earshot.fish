# Completion for earshot. The program itself says what to offer.

function __earshot_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l option (string match -r -- '^--[^=]+=' "$typed")
    if set -q option[1]
        set -a words (string trim -r -c = -- $option)
        set typed (string replace -- $option '' $typed)
    end
    set -l answer (command $words[1] --complete $words[2..] "$typed" 2>/dev/null)
    begin
        switch "$answer[1]"
            case files
                __fish_complete_path "$typed"
            case folders
                __fish_complete_directories "$typed"
        end
        string join \n -- $answer[2..]
    end | string replace -r -- '^' "$option"
end

complete -c earshot -f -a '(__earshot_complete)'
